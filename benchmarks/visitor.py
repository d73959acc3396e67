"""A visitor without a browser: it speaks Streamlit's protocol over a real websocket."""

import asyncio
import json
import time
from typing import Any

from streamlit.components.v2.bidi_component.main import _make_trigger_id
from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg
from websockets.asyncio.client import ClientConnection, connect


class Visitor:
    def __init__(self, url: str, page: str, link: str = "") -> None:
        self.url, self.page, self.link = url, page, link
        self.stage: dict[str, Any] = {}
        self.errors: list[str] = []
        self._control = self._fragment = self._page_hash = ""
        self._socket: ClientConnection

    async def arrive(self) -> None:
        self._socket = await connect(f"{self.url.replace('http', 'ws')}/_stcore/stream", max_size=None, proxy=None)
        await self._run(BackMsg())

    async def leave(self) -> None:
        await self._socket.close()

    @property
    def scene(self) -> dict[str, Any]:
        return json.loads(self.stage["scene"])

    async def move(self, key: str, value: float) -> float:
        """Move a slider of ours, or the plain app's first. Returns the seconds until the page has all it asked for."""
        started = time.perf_counter()
        await self.request({key: str(value)})
        while self.stage and self.scene["waiting"]:
            await asyncio.sleep(0.2)  # as the stage does
            await self.request({})
        seconds = time.perf_counter() - started
        if self.stage.get("askAgain"):  # the request that only brings the address bar up to date
            await asyncio.sleep(0.2)
            await self.request({})
        return seconds

    async def request(self, values: dict[str, str]) -> None:
        message = BackMsg()
        state = message.rerun_script.widget_states.widgets.add()
        if self.stage:
            request = {"id": str(time.perf_counter()), "values": values, "events": []}
            state.id, message.rerun_script.fragment_id = _make_trigger_id(self._control, "events"), self._fragment
            state.json_trigger_value = json.dumps([{"event": "request", "value": request}])
        else:
            state.id = self._control
            state.double_array_value.data.extend(map(float, values.values()))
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
            elif answer.HasField("page_info_changed"):
                self.link = answer.page_info_changed.query_string
            elif element.HasField("exception"):
                self.errors.append(element.exception.message)
            elif element.HasField("bidi_component"):
                self.stage = json.loads(element.bidi_component.json)
                self._control, self._fragment = element.bidi_component.id, answer.delta.fragment_id
            elif element.HasField("slider") and not self._control:
                self._control = element.slider.id
