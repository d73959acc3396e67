"""A run as one HTML file that plays with no server and no network."""

import base64
import html
import json
import re
from dataclasses import replace

from sgd_lab import WEB_FOLDER
from sgd_lab.charts.scene import Scene
from sgd_lab.stage.files import PLOTLY_FILE
from sgd_lab.stage.message import message

_PAGE = """<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>A run from SGD Lab</title>
<style>:root {{ color-scheme: light dark; font: 16px system-ui, sans-serif; }} body {{ margin: 1em 1.5em; }}
{style}
body {{ --below: 8.5em; }}</style>
<p><strong>SGD Lab</strong> · {caption}</p>
<script>{plotly}</script>
<script type="module">
import {{ Stage }} from "{module}";
new Stage(document.body, window.Plotly).show({scene});
</script>
</html>
"""


def _module(name: str) -> str:
    """A module as a data address, with its imports inside it likewise."""
    source = (WEB_FOLDER / name).read_text(encoding="utf-8")
    source = re.sub(r'from "\./([\w.-]+)"', lambda found: f'from "{_module(found[1])}"', source)
    return f"data:text/javascript;base64,{base64.b64encode(source.encode()).decode()}"


def page(scene: Scene) -> str:
    charts = [
        replace(chart, pointer=None, title=re.sub(r" \([^(]*click[^)]*\)$", "", chart.title))
        for chart in scene.charts or []
    ]
    still = replace(scene, sliders=[], charts=charts, verdict=scene.verdict and replace(scene.verdict, cures=()))
    return _PAGE.format(
        style=(WEB_FOLDER / "stage.css").read_text(encoding="utf-8"),
        caption=html.escape(", ".join(f"{slider.label} = {slider.text}" for slider in scene.sliders)),
        plotly=PLOTLY_FILE.read_text(encoding="utf-8"),
        module=_module("stage.js"),
        scene=json.dumps(message(still)).replace("<", "\\u003c"),  # no text can end the script
    )
