"""What the server holds for one visitor, within the memory budget."""

import secrets
import threading
from collections.abc import Mapping
from typing import Any, ClassVar
from weakref import WeakValueDictionary

import numpy as np

from playground.data.shelf import Payload
from playground.memory import BUDGET, MemoryLimitError
from playground.packet import pack
from playground.recent import Recent
from playground.scene.budgeting import create_charged_scene, get_shape
from playground.scene.loading import Loader
from playground.scene.scene import Scene
from playground.server.questions import QUESTIONS
from playground.server.request_memory import estimate_request_bytes
from playground.server.turns import Abandoned


class Desk:
    """Only the visitor's own page knows the token, and nothing reaches a desk without it."""

    by_token: ClassVar[WeakValueDictionary[str, Desk]] = WeakValueDictionary()

    def __init__(self) -> None:
        self.token = secrets.token_urlsafe(24)
        self.loader = Loader()
        self.account = self.loader.account
        self.session_id: str | None = None  # Streamlit's
        self.disconnected_since: float | None = None  # by `time.monotonic`
        self._scenes: Recent[Scene] = Recent(2, self.account)
        self._busy = threading.Lock()  # a run is a generator, which one thread at a time may drive
        self.account.add_evict_callback(self._close_if_disconnected)
        self.by_token[self.token] = self

    @property
    def is_closed(self) -> bool:
        return self.token not in self.by_token

    def answer(self, question: str, recipe: Mapping[str, Any], details: Mapping[str, Any]) -> bytes:
        """Each question brings its scene's whole recipe, so any desk can answer it."""
        with BUDGET.admit(self.account), self._busy, np.errstate(all="ignore"):
            key = str(recipe["link"]), recipe["edits"], str(recipe["picks"])
            try:
                scene = self._scenes.get(key, lambda: create_charged_scene(self.loader, **recipe))
                return self._run_handler(scene, question, details, sum(map(len, key)))
            except Abandoned, MemoryLimitError:
                self._scenes.clear()  # whatever was interrupted may be half built
                raise
            finally:
                BUDGET.trim(self.account)

    def keep(self, upload: bytes | Payload) -> bytes:
        with BUDGET.admit(self.account):
            file = self.loader.shelf.add(upload)
        BUDGET.trim(self.account)
        return pack({"file": file})

    def close(self) -> None:
        """Free everything. A page that reconnects gets a new desk, and sends its files again."""
        self.by_token.pop(self.token, None)
        self.disconnected_since = None
        self.loader.shelf.clear()
        self.account.evict()

    def _close_if_disconnected(self) -> None:
        if self.disconnected_since is not None:
            self.close()

    def _run_handler(
        self, scene: Scene, question: str, details: Mapping[str, Any], key_bytes: int
    ) -> bytes:
        self.account.charge(scene, scene.nbytes + key_bytes)
        byte_count = estimate_request_bytes(scene, question, details)
        with BUDGET.reserve(byte_count, f"Training on {get_shape(scene).describe()}"):
            try:
                return pack(QUESTIONS[question](scene, **details))
            finally:
                self.account.charge(scene, scene.nbytes + key_bytes)
