"""The stage's own websocket, and the rest of the page keeping up with it."""

import json

import pytest
from playwright.sync_api import expect
from websockets.exceptions import InvalidStatus
from websockets.sync.client import connect

from tests.browser.test_own_data import download

KEEP_SOCKETS = """
window.sockets = [];
window.WebSocket = class extends WebSocket {
  constructor(...given) {
    super(...given);
    sockets.push(this);
    if (this.url.endsWith("/stream")) this.addEventListener("message", (event) => window.hold?.(event));
  }
};
"""
SOCKET = "sockets.findLast((socket) => socket.url.endsWith('/stage/socket'))"


@pytest.fixture
def with_socket(visit):
    def open_tab(path):
        tab = visit(path)
        tab.page.add_init_script(KEEP_SOCKETS)
        tab.go(tab.page.url).page.wait_for_function(f"{SOCKET}?.readyState === WebSocket.OPEN")
        return tab

    return open_tab


def ask(url, token, **values):
    address = f"{url.replace('http', 'ws')}/stage/socket"
    with connect(address, subprotocols=token and [token], proxy=None) as socket:
        socket.send(json.dumps({"page": "regression", "values": values}))
        return json.loads(json.loads(socket.recv())["scene"])


def test_a_slider_is_answered_on_the_socket_and_the_tabs_catch_up(with_socket):
    tab = with_socket("/regression?tab=download")
    tab.page.evaluate(f"{SOCKET}.addEventListener('message', ({{ data }}) => (window.heard = data))")
    tab.type_value("Learning rate", "0.0007")
    expect(tab.page.locator("pre")).to_contain_text("learning_rate=0.0007")
    tab.expect_link("rate", "0.0007")
    assert "Too slow" in tab.page.evaluate("heard")
    history = download(tab, tab.page.get_by_role("button", name="History")).read_text("utf-8-sig")
    assert float(history.split()[-1].split(",")[1]) == tab.trace("loss", "training")[-1]


def test_the_tabs_follow_a_drag_before_it_ends(with_socket):
    tab = with_socket("/regression")
    box = tab.slider("Learning rate").bounding_box()
    tab.page.mouse.move(box["x"] + box["width"] / 2, box["y"] + 8)
    tab.page.mouse.down()
    tab.page.mouse.move(box["x"] + box["width"], box["y"] + 8, steps=10)
    expect(tab.page.locator(".figures")).to_contain_text("diverged")


def test_a_native_control_sees_the_slider_s_latest_value(with_socket):
    tab = with_socket("/regression")
    tab.type_value("Learning rate", "0.002")
    tab.page.get_by_role("button", name="Pin this run").click()
    tab.type_value("Learning rate", "0.1")
    expect(tab.page.locator("[data-chart=loss] .legend")).to_contain_text("pinned: rate 0.002")


def hold_streamlit_s_answers(tab):
    """Returns the function that lets them through."""
    tab.page.evaluate("""() => {
      const socket = sockets.find((socket) => socket.url.endsWith("/stream"));
      const send = socket.send.bind(socket);
      Object.assign(window, { held: [], sent: 0 });
      socket.send = (data) => { sent++; send(data); };
      window.hold = (event) => { event.stopImmediatePropagation(); held.push(event.data); };
      window.release = () => {
        window.hold = null;
        for (const data of held) socket.dispatchEvent(new MessageEvent("message", { data }));
      };
    }""")
    return lambda: tab.page.evaluate("release()")


def test_a_catch_up_that_crosses_a_reset_does_not_undo_it(with_socket):
    tab = with_socket("/regression?schedule=linear&log=on")
    release = hold_streamlit_s_answers(tab)
    tab.button("Reset").click()
    tab.page.wait_for_function("held.length > 0")
    tab.type_value("Iterations", "70")
    expect(tab.iteration).to_have_value("70")
    tab.page.wait_for_function("sent > 1")  # the click, then a catch-up with the widgets' old values
    release()
    tab.expect_link("iterations", "70")
    expect(tab.page.get_by_role("switch", name="Log axis")).not_to_be_checked()
    tab.expect_link("schedule", None)
    tab.unfold()
    tab.select("Schedule", "Linear, to zero")
    tab.expect_link("schedule", "linear")


def test_reset_during_a_slow_run_moves_the_sliders_back(with_socket):
    tab = with_socket("/regression?rows=100000")
    for _ in range(3):
        tab.type_value("Batch size", "20000")
        tab.type_value("Iterations", "50000")
        tab.expect_verdict("Training…")
        tab.button("Reset").click()
        expect(tab.page.get_by_label("Type a value: Iterations")).to_have_value("200")


def test_the_address_follows_a_slider_during_playback(with_socket):
    tab = with_socket("/regression?tab=step")
    tab.page.get_by_label("Playback speed").select_option("0.25")
    tab.button("Play").click()
    tab.type_value("Learning rate", "0.09")
    tab.expect_link("rate", "0.09")
    expect(tab.button("Pause")).to_be_visible()


def test_the_class_of_this_step_can_be_chosen(with_socket):
    tab = with_socket("/pegasos?dataset=penguins&tab=step")
    before = tab.page.locator(".st-key-equations").text_content()
    tab.select("Class whose step is shown", "Gentoo against the rest")
    tab.expect_link("class", "3")
    expect(tab.page.locator(".st-key-equations")).not_to_have_text(before)


def test_sliders_work_where_the_socket_cannot_be_opened(visit):
    tab = visit("/pegasos")
    tab.page.route_web_socket("**/stage/socket", lambda socket: socket.close())
    tab.go(tab.page.url).type_value("Iterations", "7")
    expect(tab.iteration).to_have_value("7")
    tab.expect_link("iterations", "7")


def test_a_move_outlives_a_socket_that_breaks_under_it(with_socket):
    tab = with_socket("/pegasos")
    tab.page.evaluate(f"{SOCKET}.send = function () {{ this.close(); }}; 0")
    tab.type_value("Iterations", "7")
    expect(tab.iteration).to_have_value("7")
    tab.page.wait_for_function(f"{SOCKET}.readyState === WebSocket.OPEN")


def test_a_socket_serves_its_own_visitor_alone(with_socket, server):
    tabs = [with_socket(f"/regression?k={size}") for size in (3, 5)]
    tokens = [tab.page.evaluate(f"{SOCKET}.protocol") for tab in tabs]
    assert [ask(server.url, token)["sliders"][1]["text"] for token in tokens] == ["3", "5"]
    for token in (None, "0" * 64):
        with pytest.raises(InvalidStatus, match="403"):
            ask(server.url, token)
        assert (
            tabs[0].page.request.post(f"{server.url}/stage/socket", headers={"Stage-Token": token or ""}).status == 403
        )
