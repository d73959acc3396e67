"""The stage's own way to its visitor's state.

A Streamlit rerun costs the browser more than drawing the charts does. So input on the stage is answered here, and the
rest of the page catches up afterwards.
"""

import json
from contextlib import suppress
from typing import Any

from starlette.concurrency import run_in_threadpool
from starlette.requests import Request
from starlette.responses import Response
from starlette.websockets import WebSocket, WebSocketDisconnect

from sgd_lab.session.visitor import BY_TOKEN, Visitor
from sgd_lab.stage.message import message
from sgd_lab.views import pipeline


def answer(visitor: Visitor, request: dict[str, Any]) -> dict[str, Any]:
    """A request has a page. It may have a link to start from, values, clicks, and the digest of the charts on show."""
    page = request["page"]
    if link := request.get("link"):
        visitor.open(page, link)
    if values := request.get("values"):
        visitor.change(page, lambda settings: settings.read(values))
    going_to = None
    for click in request.get("clicks", ()):
        after = visitor.click(page, click)
        going_to = (
            {"page": after.page, "link": visitor.snapshot(after.page)[0].settings.link()}
            if after.page != page
            else going_to
        )
    now, version = visitor.snapshot(page)
    return message(pipeline.scene(now), request.get("drawn")) | {
        "version": version,
        "link": now.settings.link(),
        "notices": now.settings.notices,
        "waiting": now.work.waiting,
        "goingTo": going_to,
    }


def _reply(token: str, text: str | bytes) -> str | None:
    visitor = BY_TOKEN.get(token)
    return json.dumps(answer(visitor, json.loads(text))) if visitor else None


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
