"""Frees a visitor's memory, uploads included, soon after they leave.

Streamlit keeps a closed tab's session in case it reconnects, and drops it only when some later visitor leaves.
"""

import asyncio
import gc
import time

import pyarrow as pa
import streamlit as st
from streamlit.runtime import Runtime
from streamlit.runtime.state import SessionState


def _close_abandoned(last_seen: dict[str, float], patience: float) -> None:
    runtime, now = Runtime.instance(), time.monotonic()
    for session in [info.session for info in runtime._session_mgr.list_sessions()]:
        if runtime.is_active_session(session.id):
            last_seen[session.id] = now
        elif now - last_seen.setdefault(session.id, now) > patience:
            runtime.close_session(session.id)
            del last_seen[session.id]
            # Streamlit's main loop still holds the last session that it served, so that one must be emptied.
            SessionState.__init__(session.session_state)
            session._fragment_storage.clear()


async def tidy_up_after_visitors() -> None:
    """A session can be closed only while Streamlit still knows it, so ours ends at a third of its time."""
    patience = st.get_option("server.disconnectedSessionTTL") / 3
    last_seen: dict[str, float] = {}
    while True:
        await asyncio.sleep(max(patience / 4, 0.5))
        _close_abandoned(last_seen, patience)
        gc.collect()
        pa.default_memory_pool().release_unused()
