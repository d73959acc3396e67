"""What the server does when it starts, and from then on by itself."""

import asyncio
import gc
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import Any

import pyarrow as pa
import streamlit as st
from starlette.datastructures import MutableHeaders
from starlette.types import ASGIApp, Receive, Scope, Send

from sgd_core.warm_up import warm_up
from sgd_lab.server import internals


async def _tidy_up_after_visitors() -> None:
    """A session can be closed only while Streamlit still knows it, so ours ends at a third of its time."""
    patience = st.get_option("server.disconnectedSessionTTL") / 3
    last_seen: dict[str, float] = {}
    # Arrow's own allocator keeps what other threads free. The system's gives it back, and NumPy's with it.
    pa.set_memory_pool(pa.system_memory_pool())
    while True:
        await asyncio.sleep(max(patience / 4, 0.5))
        internals.close_abandoned_sessions(last_seen, time.monotonic(), patience)
        gc.collect()
        pa.default_memory_pool().release_unused()


@asynccontextmanager
async def lifespan(_: st.App) -> AsyncIterator[dict[str, Any]]:
    print("Preparing the training loops. The first start compiles them, which takes 10 to 20 seconds.", flush=True)
    internals.keep_uploads_off_the_disk()
    internals.look_up_no_addresses()
    warm_up()
    gc.freeze()  # the libraries stay for good, so no later collection need look at them
    tidying = asyncio.create_task(_tidy_up_after_visitors())
    yield {}
    tidying.cancel()


def uncompressed(app: ASGIApp) -> ASGIApp:
    """Middleware. On a local network, compressing Plotly or a download takes longer than sending it."""

    async def serve(scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "http":
            del MutableHeaders(scope=scope)["Accept-Encoding"]
        await app(scope, receive, send)

    return serve
