"""A visitor without a browser: it speaks Streamlit's protocol, and the stage's, over real websockets."""

import asyncio
import json
import time
from typing import Any

from streamlit.components.v2.bidi_component.main import _make_trigger_id
from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg
from websockets.asyncio.client import ClientConnection, connect
from websockets.typing import Subprotocol

# As in the stage's connection.js.
PAINT_SECONDS = 0.04
ASK_AGAIN_SECONDS = 0.11


class Visitor:
    def __init__(self, url: str, page: str, link: str = "") -> None:
        self.url, self.page, self.link = url.replace("http", "ws"), page, link
        self.answer: dict[str, Any] = {}  # the stage's latest
        self.errors: list[str] = []
        self._control = self._fragment = self._page_hash = self._token = ""
        self._socket: ClientConnection
        self._stage: ClientConnection

    async def arrive(self) -> None:
        self._socket = await connect(f"{self.url}/_stcore/stream", max_size=None, proxy=None)
        await self._run(BackMsg())
        if self._token:
            token = [Subprotocol(self._token)]
            self._stage = await connect(f"{self.url}/stage/socket", subprotocols=token, max_size=None, proxy=None)

    async def leave(self) -> None:
        await self._socket.close()
        if self._token:
            await self._stage.close()

    async def move(self, key: str, value: float) -> tuple[float, float]:
        """Move a slider of ours as the stage does, or the plain app's first.

        Returns the seconds until the charts had all they need, and until the rest of the page had too.
        """
        started = time.perf_counter()
        if not self._token:
            message = BackMsg()
            message.rerun_script.widget_states.widgets.add(id=self._control, double_array_value={"data": [value]})
            await self._run(message)
            return (time.perf_counter() - started,) * 2
        await self._ask({key: str(value)})
        while any(self.answer["waiting"]) or not self.answer["digest"]:  # experiments have no words, and may wait
            await asyncio.sleep(ASK_AGAIN_SECONDS)
            await self._ask({})
        charts = time.perf_counter() - started
        await asyncio.sleep(PAINT_SECONDS)
        await self._catch_up()
        seconds, answer = time.perf_counter() - started, self.answer
        while self.answer["waiting"]:
            await asyncio.sleep(ASK_AGAIN_SECONDS)
            await self._ask({}, drawn=answer["digest"])
        self.answer = answer
        return charts, seconds

    async def _ask(self, values: dict[str, str], drawn: str = "") -> None:
        await self._stage.send(json.dumps({"page": self.page, "values": values, "drawn": drawn}))
        self.answer = json.loads(await self._stage.recv())

    async def _catch_up(self) -> None:
        message = BackMsg()
        message.rerun_script.fragment_id = self._fragment
        message.rerun_script.widget_states.widgets.add(
            id=_make_trigger_id(self._control, "events"),
            json_trigger_value=json.dumps([{"event": "catchup", "value": time.monotonic()}]),
        )
        await self._run(message)

    async def _run(self, message: BackMsg) -> None:
        run = message.rerun_script
        run.page_name, run.page_script_hash, run.query_string = self.page, self._page_hash, self.link
        await self._socket.send(message.SerializeToString())
        while True:
            answer = ForwardMsg.FromString(await self._socket.recv(decode=False))
            element = answer.delta.new_element
            if answer.HasField("script_finished"):
                return
            if answer.HasField("navigation"):
                self._page_hash = answer.navigation.page_script_hash
            elif element.HasField("exception"):
                self.errors.append(element.exception.message)
            elif element.HasField("bidi_component"):
                self._token = json.loads(element.bidi_component.json)["token"]
                self._control, self._fragment = element.bidi_component.id, answer.delta.fragment_id
            elif element.HasField("slider") and not self._control:
                self._control = element.slider.id
