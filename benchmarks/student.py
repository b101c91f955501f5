"""One visitor on real connections, who asks for what a browser would and draws nothing."""

import asyncio
import json
import time
from collections.abc import Sequence
from typing import Any

from aiohttp import ClientSession, ClientWebSocketResponse, TCPConnector
from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg

_PAGES_AHEAD, _SLICES_AHEAD = 16, 20  # as in web/state/reel.js


class Student:
    def __init__(self, url: str, query: str) -> None:
        self.url, self.query = url, query
        # Idle connections are let go before the server closes them, which a browser would ride out.
        connections = TCPConnector(limit=6, keepalive_timeout=3)
        self.http = ClientSession(connector=connections, raise_for_status=True)
        self.socket: ClientWebSocketResponse[Any] | None = None
        self.report: dict[str, Any] = {}  # what the page last sent to the player
        self.player = self.page = ""
        self.cached: set[str] = set()
        self.ahead: asyncio.Task[None] | None = None

    async def open(self, files: Sequence[str] = ()) -> None:
        """A first visit, as far as the answer that draws the first plot."""
        await asyncio.gather(*map(self._get, files))
        self.socket = await self.http.ws_connect(
            self.url + "_stcore/stream", protocols=["streamlit"], max_msg_size=0
        )
        await self.change({})

    async def change(self, settings: dict[str, str]) -> float:
        """Seconds from a changed setting to the answer that draws it."""
        assert self.socket
        began, message = time.perf_counter(), BackMsg()
        rerun = message.rerun_script
        rerun.query_string, rerun.page_script_hash = self.query, self.page
        rerun.cached_message_hashes.extend(self.cached)
        if settings:
            request = {"id": self.report["reply"]["id"] + 1, "texts": settings, "reset": False}
            rerun.widget_states.widgets.add(
                id=f"$$STREAMLIT_INTERNAL_KEY_{self.player}__events",
                json_trigger_value=json.dumps([{"event": "change", "value": request}]),
            )
        if self.ahead:
            self.ahead.cancel()
        await self.socket.send_bytes(message.SerializeToString())
        opening = None
        while (reply := await self._receive()).WhichOneof("type") != "script_finished":
            component = reply.delta.new_element.bidi_component
            if component.component_name == "player":
                self.player, self.report = component.id, json.loads(component.json)
                opening = asyncio.create_task(self.ask("opening", step=0))
        result = self.report["reply"] if settings else self.report
        if not opening or result["complaints"] or result["refused"]:
            raise RuntimeError(f"The page did not take {settings}: {result.get('complaints')}")
        self.ahead = asyncio.create_task(self._fetch_ahead(await opening))
        return time.perf_counter() - began

    async def ask(self, question: str, *, unasked: bool = False, **details: Any) -> Any:
        recipe = {"link": self.report["link"], "edits": "", "picks": {}}
        path = f"ask/{question}" + "?unasked" * unasked
        return await self.post(path, json.dumps([recipe, details]).encode())

    async def post(self, path: str, body: bytes) -> Any:
        headers = {"X-Desk": self.report["desk"]}
        async with self.http.post(
            f"{self.url}_playground/{path}", data=body, headers=headers
        ) as it:
            packet = await it.read()
        return json.loads(packet[4 : 4 + int.from_bytes(packet[:4], "little")])

    async def leave(self) -> None:
        if self.ahead:
            self.ahead.cancel()
        if self.socket:
            await self.socket.close()
        await self.http.close()

    async def _get(self, file: str) -> None:
        async with self.http.get(self.url + file, auto_decompress=False) as response:
            await response.read()

    async def _receive(self) -> ForwardMsg:
        assert self.socket
        message: ForwardMsg = ForwardMsg.FromString(await self.socket.receive_bytes())
        self.page = message.navigation.page_script_hash or self.page
        if message.metadata.cacheable:
            self.cached.add(message.hash)
        return message

    async def _fetch_ahead(self, scene: dict[str, Any]) -> None:
        """The rest of the run, its outline, and its first pages."""
        progress = scene["progress"]

        async def fetch(**request: Any) -> Any:
            reply = await self.ask(
                "frames", unasked=True, journal=progress["updates"] + 1, **request
            )
            return reply["progress"]

        await asyncio.sleep(0.03)
        for _ in range(_SLICES_AHEAD):
            if not progress["ending"]:
                progress = await fetch(further=True)
        for update in range(0, progress["updates"] + 1, scene["page"])[:_PAGES_AHEAD]:
            await fetch(update=update)
