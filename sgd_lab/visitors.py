"""Frees a visitor's memory, uploads included, soon after they leave.

Streamlit keeps a closed tab's session in case it reconnects, and drops it only when some later visitor leaves.
"""

import asyncio
import gc
import time

import pyarrow as pa
import streamlit as st
from streamlit.runtime import Runtime
from streamlit.runtime.scriptrunner import get_script_run_ctx

_last_seen: dict[str, float] = {}


def note_visitor() -> None:
    if context := get_script_run_ctx():
        _last_seen[context.session_id] = time.monotonic()


async def tidy_up_after_visitors() -> None:
    """A session can be closed only while Streamlit still knows it, so ours ends at half of its time."""
    patience = st.get_option("server.disconnectedSessionTTL") / 2
    while True:
        await asyncio.sleep(max(patience / 4, 0.5))
        runtime, now = Runtime.instance(), time.monotonic()
        for session, seen in list(_last_seen.items()):
            if runtime.is_active_session(session):
                _last_seen[session] = now
            elif now - seen > patience:
                runtime.close_session(session)
                del _last_seen[session]
        gc.collect()
        pa.default_memory_pool().release_unused()
