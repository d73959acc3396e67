"""The stage's own way to its visitor's state.

A Streamlit rerun costs the browser more than drawing the charts does. So input on the stage is answered here, and the
rest of the page catches up afterwards.
"""

import json
import logging
from contextlib import suppress
from typing import Any

from starlette.concurrency import run_in_threadpool
from starlette.requests import Request
from starlette.responses import Response
from starlette.websockets import WebSocket, WebSocketDisconnect

from sgd_lab.charts.scene import Scene, Verdict
from sgd_lab.session.visitor import BY_TOKEN, Visitor
from sgd_lab.stage.message import message
from sgd_lab.views import pipeline

FAULT = Verdict("bad", "Not run", "These settings met a fault in the app. Your data is kept; Reset starts afresh.")


def answer(visitor: Visitor, request: dict[str, Any]) -> dict[str, Any]:
    """A request has a page. It may have links to start from, values, clicks, and the digest of the charts on show."""
    page = request["page"]
    visitor.recall(page, request.get("remembered"))
    if link := request.get("link"):
        visitor.open(page, link)
    if values := request.get("values"):
        visitor.change(page, lambda settings: settings.read(values))
    going_to = None
    for click in request.get("clicks", ()):
        if (other := visitor.click(page, click).page) != page:
            going_to = {"page": other, "link": visitor.snapshot(other)[0].settings.link()}
    now, version = visitor.snapshot(page)
    scene = message(pipeline.scene(now), request.get("drawn"))
    state = {"version": version, "link": now.settings.link(), "notices": now.settings.notices}
    return scene | state | {"waiting": now.work.waiting, "goingTo": going_to}


def _reply(token: str, text: str | bytes) -> str | None:
    if not (visitor := BY_TOKEN.get(token)):
        return None
    request = json.loads(text)
    try:
        return json.dumps(answer(visitor, request))
    except Exception:  # with no answer, the stage would ask again for ever
        logging.getLogger(__name__).exception("A scene could not be made")
        state = {"version": visitor.version, "link": visitor.settings(request["page"]).link(), "waiting": []}
        return json.dumps(message(Scene(verdict=FAULT)) | state)


async def over_websocket(socket: WebSocket) -> None:
    """The token comes as the subprotocol, which keeps it out of a proxy's log."""
    token = socket.headers.get("Sec-WebSocket-Protocol", "")
    with suppress(WebSocketDisconnect):
        if token in BY_TOKEN:
            await socket.accept(token)
            while reply := await run_in_threadpool(_reply, token, await socket.receive_text()):
                await socket.send_text(reply)
        await socket.close()


async def over_http(request: Request) -> Response:
    """While the socket is opening, and wherever a proxy will not pass it."""
    token = request.headers.get("Stage-Token", "")
    reply = await run_in_threadpool(_reply, token, await request.body()) if token in BY_TOKEN else None
    return Response(reply, media_type="application/json") if reply else Response(status_code=403)
