"""Receive request bodies, within the size limits and the memory budget."""

import io

import streamlit as st
from starlette.requests import Request

from playground.data.shelf import Payload
from playground.files import MAX_BYTES
from playground.memory import BUDGET, MB, MemoryAccount

_SMALL_BODY_BYTES = MB // 4  # accepted even when uploads have used up their share of the budget


def get_max_upload_bytes() -> int:
    return min(MAX_BYTES, int(st.get_option("server.maxUploadSize")) * MB)


async def read_body(request: Request, max_bytes: int, account: MemoryAccount) -> Payload:
    """The body is charged to `account` as it arrives, and until the payload is freed."""
    payload, buffer = Payload(b""), io.BytesIO()
    declared = request.headers.get("Content-Length", "")
    _check_size(int(declared) if declared.isdecimal() else 0, max_bytes)
    async for chunk in request.stream():
        size = buffer.tell() + len(chunk)
        _check_size(size, max_bytes)
        if size > _SMALL_BODY_BYTES:
            BUDGET.make_upload_room(len(chunk))
        with BUDGET.reserve(len(chunk), "The request", wait=False):
            buffer.write(chunk)
            account.charge(payload, size, pinned=True)
    payload.content = buffer.getvalue()
    return payload


def _check_size(size: int, max_bytes: int) -> None:
    if size > max_bytes:
        raise ValueError(f"That is over the limit of {max_bytes // MB} MB.")
