"""The app's pages without a browser: a `View` is the stage alone, and a `Visit` has Streamlit around it."""

import base64
import json
import time

import numpy as np
import plotly.graph_objects as go
from streamlit.testing.v1 import AppTest

from sgd_lab import APP_FOLDER
from sgd_lab.session.visitor import Visitor
from sgd_lab.stage import socket
from sgd_lab.stage.message import message
from sgd_lab.ui.frame import FOLDS
from sgd_lab.views import pipeline, training


def texts(values):
    return {key: str(value) for key, value in values.items()}


class View:
    """Whatever it needs is worked out at once."""

    def __init__(self, page, **link):
        self.visitor = Visitor()
        self.visitor.arrive(page, texts(link))
        self.run()

    def run(self):
        now = self.now
        self.answer = message(pipeline.scene(now)) | {"link": now.settings.link(), "notices": now.settings.notices}
        return self

    def move(self, **values):
        """What a slider or a cure's button does."""
        self.visitor.change(self.visitor.page, lambda settings: settings.read(texts(values)))
        return self.run()

    @property
    def now(self):
        return self.visitor.snapshot(self.visitor.page, at_once=True)[0]

    @property
    def settings(self):
        return self.now.settings

    @property
    def trained(self):
        return training.run_of(self.now)

    @property
    def scene(self):
        return json.loads(self.answer["scene"])

    @property
    def charts(self):
        return {chart["id"]: chart for chart in json.loads(self.answer["charts"] or "[]")}

    def check_figures(self):
        """Plotly's own check of every attribute."""
        for chart in self.charts.values():
            traces = [
                {key: trace[key] for key in trace.keys() - {"frames", "revealed", "passing"}}
                for trace in chart["traces"]
            ]
            go.Figure(traces, chart["layout"])

    def names(self, chart):
        return [trace["meta"] for trace in self.charts[chart]["traces"] if "meta" in trace]

    def curve(self, chart, name, axis="y"):
        array = next(trace for trace in self.charts[chart]["traces"] if trace.get("meta") == name)[axis]
        return np.frombuffer(base64.b64decode(array["bdata"]), array["dtype"])

    @property
    def notices(self):
        return " ".join(self.answer["notices"])

    @property
    def title(self):
        return self.scene["verdict"]["title"]

    @property
    def verdict(self):
        return "{title}. {text} {cause}".format(**self.scene["verdict"]).strip()

    @property
    def cures(self):
        return {cure["label"]: cure["values"] for cure in self.scene["verdict"]["cures"]}

    @property
    def link(self):
        return self.answer["link"]


def _app():
    from sgd_lab.ui.navigation import show_page

    show_page()


class Visit(View):
    def __init__(self, page, **link):
        self.app = AppTest.from_function(_app, default_timeout=120).run()
        self.visitor = self.app.session_state["visitor"]
        self.visitor.page = ""  # the first run only told AppTest of the pages
        self.go(page, **link)

    def go(self, page, **link):
        self.app.switch_page(str(APP_FOLDER / "pages" / f"{page.replace('-', '_')}.py"))
        self.app.query_params = texts(link)
        return self.run()

    def _run_page(self):
        """What the page gave its stage."""
        self.app.run()
        assert not self.app.exception, self.app.exception[0].stack_trace
        return next((json.loads(stage.proto.json) for stage in self.app.get("bidi_component")), {})

    def run(self):
        """Asks as the stage would, until neither it nor the page has anything more to wait for."""
        stage, deadline = self._run_page(), time.monotonic() + 120
        while "token" in stage:
            self.answer = socket.answer(self.visitor, {"page": stage["page"]})
            if not self.answer["waiting"]:
                if not stage["isWaiting"]:
                    break
                stage = self._run_page()
            assert time.monotonic() < deadline, "the page never finished"
            time.sleep(0.01)
        return self

    @property
    def tables(self):
        return " ".join(element.proto.body for element in self.app.get("html") if "figures" in element.proto.body[:30])

    def unfold(self):
        """Opens the sidebar's folds."""
        for place in FOLDS:
            self.app.session_state[f"{self.visitor.page}-fold-{place}"] = True
        return self.run()

    def _widget(self, kind, label):
        return next(widget for widget in self.app.get(kind) if widget.label.replace("\\", "") == label)

    def set(self, kind, label, value):
        self._widget(kind, label).set_value(value)
        return self.run()

    def value(self, kind, label):
        return self._widget(kind, label).value

    def click(self, label):
        return self.set("button", label, True)

    def upload(self, name, content):
        self.app.file_uploader[0].set_value((name, content, "application/octet-stream"))
        return self.run()

    @property
    def equations(self):
        text = "".join(element.value for element in self.app.markdown if element.value.startswith("$"))
        return text.replace(r"\allowbreak", "").replace("$", "").split("\n\n")

    @property
    def latex(self):
        return " ".join(self.equations)

    def messages(self, kind):
        """Without Markdown's escapes."""
        return " ".join(message.value for message in self.app.get(kind)).replace("\\", "").replace("\u2060", "")
