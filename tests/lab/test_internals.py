"""Where the app leans on Streamlit's insides. The release of memory is tested in test_data_page and test_hosting."""

import asyncio
import re
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
import streamlit
from starlette.datastructures import Headers
from starlette.formparsers import MultiPartParser
from streamlit import net_util
from streamlit.testing.v1 import AppTest
from streamlit.web.server.server_util import is_url_from_allowed_origins

import sgd_lab
from sgd_lab.server import internals


def reaches_the_disk():
    async def body():
        yield b'--x\r\nContent-Disposition: form-data; name="f"; filename="f"\r\n\r\n' + 2_000_000 * b"1" + b"\r\n--x--"

    parser = MultiPartParser(Headers({"Content-Type": "multipart/form-data; boundary=x"}), body())
    with ThreadPoolExecutor() as threads:  # after the browser tests, this thread has a loop already
        form = threads.submit(asyncio.run, parser.parse()).result()
    with form["f"].file as file:
        return file.name is not None


def test_a_large_upload_stays_off_the_disk(monkeypatch):
    monkeypatch.setattr(MultiPartParser, "spool_max_size", MultiPartParser.spool_max_size)  # to be put back
    assert reaches_the_disk()
    internals.keep_uploads_off_the_disk()
    assert not reaches_the_disk()


def test_a_request_from_another_site_looks_up_no_address(monkeypatch):
    asked = []
    for name in ("get_external_ip", "get_internal_ip"):
        monkeypatch.setattr(net_util, name, lambda: asked.append(True))
    for expected in ([True, True], []):
        assert not is_url_from_allowed_origins("http://elsewhere.example")
        assert asked == expected
        asked.clear()
        internals.look_up_no_addresses()


def _keep_a_file_then_release_it():
    import streamlit as st
    from streamlit.runtime.scriptrunner import get_script_run_ctx
    from streamlit.runtime.uploaded_file_manager import UploadedFileRec

    from sgd_lab.server.internals import release_uploaded_files

    context = get_script_run_ctx()
    context.uploaded_file_mgr.add_file(context.session_id, UploadedFileRec("id", "a.csv", "text/csv", b"1"))
    for _ in range(2):
        st.text(len(context.uploaded_file_mgr.get_files(context.session_id, ["id"])))
        release_uploaded_files()


def test_streamlit_s_copy_of_a_file_is_released():
    app = AppTest.from_function(_keep_a_file_then_release_it, default_timeout=60).run()
    assert [text.value for text in app.text] == ["1", "0"]


@pytest.mark.parametrize("sheet", ["streamlit.css", "presenter.css"])
def test_streamlit_still_has_the_markup_that_our_styles_name(sheet):
    names = set(re.findall(r'data-testid="(\w+)"', (Path(sgd_lab.__file__).parent / "ui" / sheet).read_text()))
    scripts = "".join(path.read_text("utf-8") for path in Path(streamlit.__file__).parent.glob("static/static/js/*.js"))
    assert names
    assert not [name for name in names if f"`{name}`" not in scripts]
