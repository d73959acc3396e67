"""Every place where Python reaches past Streamlit's public interface. Each keeps a promise about privacy.

`tests/lab/test_internals.py` fails if one of them stops working.
"""

from dataclasses import replace

from starlette.formparsers import MultiPartParser
from streamlit import net_util
from streamlit.runtime import Runtime
from streamlit.runtime.scriptrunner import get_script_run_ctx
from streamlit.runtime.state import SessionState


def keep_uploads_off_the_disk() -> None:
    """One over 1 MB would pass through a temporary file. 0 means no limit."""
    MultiPartParser.spool_max_size = 0


def look_up_no_addresses() -> None:
    """To judge a request from another site, Streamlit would ask the internet for this machine's address."""
    vars(net_util).update(get_external_ip=lambda: None, get_internal_ip=lambda: None)


def release_uploaded_files() -> None:
    """Streamlit keeps its copy of a file until the session ends, even when its uploader is gone."""
    if context := get_script_run_ctx():
        context.uploaded_file_mgr.remove_session_files(context.session_id)


def release_old_callbacks() -> None:
    """Streamlit keeps the callback of every widget that it has ever shown, and so all the data that those refer to."""
    if context := get_script_run_ctx():
        known = context.session_state._state._new_widget_state.widget_metadata
        known.update({key: replace(widget, callback=None, callbacks=None) for key, widget in known.items()})


def close_abandoned_sessions(last_seen: dict[str, float], now: float, patience: float) -> None:
    """Streamlit keeps a closed tab's session in case it reconnects, and drops it only when a later visitor leaves."""
    runtime = Runtime.instance()
    for session in [info.session for info in runtime._session_mgr.list_sessions()]:
        if runtime.is_active_session(session.id):
            last_seen[session.id] = now
        elif now - last_seen.setdefault(session.id, now) > patience:
            runtime.close_session(session.id)
            del last_seen[session.id]
            # Streamlit's main loop still holds the last session that it served, so that one must be emptied.
            SessionState.__init__(session.session_state)
            session._fragment_storage.clear()
