"""Runs the app's pages without a browser."""

import base64
import json
import time

import numpy as np
import plotly.graph_objects as go
from streamlit.testing.v1 import AppTest

from sgd_lab import APP_FOLDER


def _app():
    from sgd_lab.navigation import show_page

    show_page()


class Visit:
    def __init__(self, page, **link):
        self.app = AppTest.from_function(_app, default_timeout=120).run()
        self.go(page, **link)

    def go(self, page, **link):
        self.app.switch_page(str(APP_FOLDER / "pages" / f"{page.replace('-', '_')}.py"))
        self.app.query_params = {key: str(value) for key, value in link.items()}
        return self.run()

    def run(self):
        """Runs the page until it has nothing more to wait for, as the stage would."""
        for _ in range(1200):
            self.app.run()
            assert not self.app.exception, self.app.exception[0].stack_trace
            if not self._stages or not self._stages[0].get("askAgain"):
                return self
            time.sleep(0.05)
        raise AssertionError("the page never finished")

    @property
    def _stages(self):
        return [json.loads(stage.proto.json)["answer"] for stage in self.app.get("bidi_component")]

    @property
    def scene(self):
        return json.loads(self._stages[0]["scene"])

    @property
    def charts(self):
        return {chart["id"]: chart for stage in self._stages for chart in json.loads(stage["charts"]) or []}

    def check_figures(self):
        """Plotly's own check of every attribute."""
        for chart in self.charts.values():
            traces = [{key: trace[key] for key in trace.keys() - {"frames", "revealed"}} for trace in chart["traces"]]
            go.Figure(traces, chart["layout"])

    def curve(self, chart, name, axis="y"):
        array = next(trace for trace in self.charts[chart]["traces"] if trace.get("meta") == name)[axis]
        return np.frombuffer(base64.b64decode(array["bdata"]), array["dtype"])

    @property
    def notices(self):
        return " ".join(self._stages[0]["notices"])

    @property
    def verdict(self):
        return "{title}. {text}".format(**self.scene["verdict"])

    @property
    def link(self):
        return dict(self.app.query_params)

    @property
    def tables(self):
        return " ".join(element.proto.body for element in self.app.get("html") if "figures" in element.proto.body[:30])

    def set(self, kind, label, value):
        next(widget for widget in self.app.get(kind) if widget.label.replace("\\", "") == label).set_value(value)
        return self.run()

    def upload(self, name, content):
        self.app.file_uploader[0].set_value((name, content, "application/octet-stream"))
        return self.run()

    def move(self, **texts):
        """What the stage, or a tab, does to the settings."""
        self.settings.read({key: str(text) for key, text in texts.items()})
        return self.run()

    @property
    def settings(self):
        return self.app.session_state[f"settings of {self.app.session_state['current page']}"]

    @property
    def trial(self):
        return self.settings.shown

    @property
    def latex(self):
        return " ".join(element.value for element in self.app.latex)

    def messages(self, kind):
        """Without Markdown's escapes."""
        return " ".join(message.value for message in self.app.get(kind)).replace("\\", "").replace("\u2060", "")

    def value(self, kind, label):
        return next(widget for widget in self.app.get(kind) if widget.label.replace("\\", "") == label).value

    def click(self, label):
        return self.set("button", label, True)
