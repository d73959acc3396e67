"""Frees a visitor's memory, uploads included, when they remove their file or soon after they leave.

Streamlit keeps a closed tab's session in case it reconnects, and drops it only when some later visitor leaves.
"""

import asyncio
import gc
import time
from dataclasses import replace

import pyarrow as pa
import streamlit as st
from streamlit.runtime import Runtime
from streamlit.runtime.scriptrunner import get_script_run_ctx
from streamlit.runtime.state import SessionState


def release_uploaded_files() -> None:
    """Streamlit keeps its copy of a file until the session ends, even when its uploader is gone."""
    if context := get_script_run_ctx():
        context.uploaded_file_mgr.remove_session_files(context.session_id)


def release_old_callbacks() -> None:
    """Streamlit keeps the callback of every widget that it has ever shown, and so all the data that those refer to."""
    if context := get_script_run_ctx():
        known = context.session_state._state._new_widget_state.widget_metadata
        known.update({key: replace(widget, callback=None, callbacks=None) for key, widget in known.items()})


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
    # Arrow's own allocator keeps what other threads free. The system's gives it back, and NumPy's with it.
    pa.set_memory_pool(pa.system_memory_pool())
    while True:
        await asyncio.sleep(max(patience / 4, 0.5))
        _close_abandoned(last_seen, patience)
        gc.collect()
        pa.default_memory_pool().release_unused()
