"""Where the browser finds the stage's JavaScript and its socket. All of it comes from this server."""

from importlib.metadata import version
from importlib.resources import files
from pathlib import Path
from typing import Any

import streamlit as st
from starlette.responses import FileResponse, Response
from starlette.routing import BaseRoute, Mount, Route, WebSocketRoute
from starlette.staticfiles import StaticFiles

from sgd_lab import WEB_FOLDER
from sgd_lab.stage import socket

PLOTLY_FILE = Path(str(files("plotly") / "package_data" / "plotly.min.js"))
PLOTLY_NAME = f"plotly-{version('plotly')}.js"


def _url(name: str) -> str:
    return "/" + "/".join(filter(None, (st.get_option("server.baseUrlPath").strip("/"), f"stage/{name}")))


class _Modules(StaticFiles):
    def file_response(self, *arguments: Any, **options: Any) -> Response:
        response = super().file_response(*arguments, **options)
        response.headers["Cache-Control"] = "no-cache"  # or a browser could keep the old stage after an upgrade
        return response


def routes() -> list[BaseRoute]:
    headers = {"Cache-Control": "max-age=31536000, immutable"}
    return [
        Route(_url(PLOTLY_NAME), lambda _: FileResponse(PLOTLY_FILE, headers=headers)),
        Route(_url("socket"), socket.over_http, methods=["POST"]),
        WebSocketRoute(_url("socket"), socket.over_websocket),
        Mount(_url(""), _Modules(directory=WEB_FOLDER)),
    ]


def module_url() -> str:
    return _url(f"mount.js?plotly={PLOTLY_NAME}")


def picture_url(lesson: str) -> str | None:
    name = f"pictures/{lesson}.webp"
    return _url(name) if (WEB_FOLDER / name).exists() else None
