"""The page: the player's own files and a recording, each compressed into the HTML."""

import base64
import gzip
import html
from collections.abc import Mapping
from pathlib import Path
from string import Template
from typing import Any

import numpy as np

from playground import assets
from playground.packet import pack
from playground.scene.scene import Scene
from playground.sharing.recording import Line, recording
from playground.stories import STORIES

_PAGE = Template((Path(__file__).parent / "page.html").read_text(encoding="utf-8"))


def standalone(
    scene: Scene,
    *,
    step: int,
    text: str | None,
    opens_on: Mapping[str, Any],
    line: Line | None = None,
) -> dict[str, Any]:
    """`opens_on` is the player's own description of what is on show, and goes back to it."""
    choices = scene.choices
    data = "a file" if choices["data"] == "file" else f"“{choices.source.title}”"
    title = f"{STORIES[choices['algorithm']].title} on {data}"
    recorded = pack(recording(scene, step, text, line) | {"opensOn": opens_on, "title": title})
    page = _PAGE.substitute(
        title=html.escape(title),
        boot=assets.BOOT,
        recording=base64.b64encode(gzip.compress(recorded, 6, mtime=0)).decode(),
        bundle=base64.b64encode(assets.BUNDLE).decode(),
    )
    return {"html": np.frombuffer(page.encode(), np.int8)}
