"""What the server does besides running pages: serve the stage's files, warm up, and free memory."""

import asyncio
import gc
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import Any

import streamlit as st
from starlette.formparsers import MultiPartParser
from starlette.requests import Request
from starlette.responses import FileResponse
from starlette.routing import BaseRoute, Mount, Route
from starlette.staticfiles import StaticFiles

from sgd_core.warm_up import warm_up
from sgd_lab import WEB_FOLDER
from sgd_lab.stage.files import PLOTLY_FILE, PLOTLY_NAME, stage_url

COLLECT_EVERY_SECONDS = 20


def routes() -> list[BaseRoute]:
    async def plotly(_: Request) -> FileResponse:
        return FileResponse(PLOTLY_FILE, headers={"Cache-Control": "max-age=31536000, immutable"})

    return [Route(stage_url(PLOTLY_NAME), plotly), Mount(stage_url(""), StaticFiles(directory=WEB_FOLDER))]


async def _collect_garbage() -> None:
    while True:
        await asyncio.sleep(COLLECT_EVERY_SECONDS)
        gc.collect()


@asynccontextmanager
async def lifespan(_: st.App) -> AsyncIterator[dict[str, Any]]:
    print("Preparing the training kernels. The first start compiles them, in about half a minute.", flush=True)
    MultiPartParser.spool_max_size = 0  # no limit: otherwise an upload over 1 MB passes through a temporary file
    warm_up()
    gc.freeze()  # the libraries stay for good, so no later collection need look at them
    collector = asyncio.create_task(_collect_garbage())
    yield {}
    collector.cancel()
