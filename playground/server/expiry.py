"""Free the desks of visitors who have left. Streamlit itself expires sessions only lazily."""

import asyncio
import time

import streamlit as st
from streamlit import runtime

from playground.memory import release_memory
from playground.server.desk import Desk

_INTERVAL_SECONDS = 1.0


async def expire_desks_forever() -> None:
    while True:
        await asyncio.sleep(_INTERVAL_SECONDS)
        # A disconnection is noticed up to one interval late, and so is its timeout.
        _close_expired_desks(st.get_option("server.disconnectedSessionTTL") - 2 * _INTERVAL_SECONDS)


def _close_expired_desks(timeout_seconds: float) -> None:
    now, closed_uploads = time.monotonic(), []
    for desk in list(Desk.by_token.values()):
        if desk.session_id is None or runtime.get_instance().is_active_session(desk.session_id):
            desk.disconnected_since = None
            continue
        since = desk.disconnected_since = desk.disconnected_since or now
        if now - since >= timeout_seconds:
            had_upload = desk.account.pinned_bytes > 0
            desk.close()
            closed_uploads += [desk] * had_upload
    if closed_uploads:
        release_memory(collect=any(desk.account.cached_bytes for desk in closed_uploads))
