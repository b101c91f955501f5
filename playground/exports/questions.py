"""What the player asks of this package."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from playground.exports import documents, gif
from playground.exports.formats import FORMATS
from playground.exports.program import Program
from playground.exports.steps import SECONDS, tabulate
from playground.scene import reel
from playground.scene.frames import frames_at
from playground.scene.scene import Scene

_MOST_FRAMES = 120


def steps_table(scene: Scene, *, kind: str, every: bool) -> dict[str, Any]:
    write, limits = FORMATS[kind]
    table = tabulate(scene, limits, every=every)
    text, notes = write(table)
    return {"file": _bytes(text.encode(errors="replace")), "notes": [*table.notes, *notes]}


def program(scene: Scene, *, kind: str, step: int | None) -> dict[str, Any]:
    """A script or a notebook for the weights after `step`; or with None, for the optimum."""
    parts = Program.of(scene, step)
    text = documents.script(parts) if kind == "py" else documents.notebook(parts, scene, step)
    compared = "It compares with scikit-learn, if that is installed." if parts.peer else parts.claim
    return {"file": _bytes(text.encode()), "notes": [*parts.notes, compared]}


def storyboard(scene: Scene) -> dict[str, Any]:
    """The frames of an animation. Of a long run, more come from the start, where more happens."""
    run, notes = scene.run, []
    run.record(seconds=SECONDS)
    updates = np.arange(run.updates + 1)
    if not run.finished:
        notes.append(f"The run is too long to finish, so this ends at update {run.updates:,}.")
    if run.updates >= _MOST_FRAMES:
        beyond = np.linspace(0, 1, _MOST_FRAMES) ** 3 * (run.updates + 1 - _MOST_FRAMES)
        updates = np.arange(_MOST_FRAMES) + beyond.round().astype(np.intp)
        notes.append(f"It shows {_MOST_FRAMES - 1} of the {run.updates:,} updates.")
    steps = np.unique([*run.numbers[updates], *[run.reached] * run.finished])
    return {"page": frames_at(scene, steps), "progress": reel.progress(scene, 1), "notes": notes}


def gif_start(scene: Scene, *, samples: list[str]) -> dict[str, Any]:
    """The palette for pictures like these, and the bytes that go before and after the frames."""
    pictures = gif.decoded(samples)
    palette, (height, width, _) = gif.palette_of(pictures), pictures[0].shape
    head = gif.header((width, height), palette)
    return {"palette": palette, "head": _bytes(head), "tail": _bytes(gif.TRAILER)}


def gif_frames(
    scene: Scene, *, palette: list[int], pictures: list[str], delays: list[int]
) -> dict[str, Any]:
    """A picture more than `delays` is the frame that came before these."""
    shown = [None, *gif.decoded(pictures)][-len(delays) - 1 :]
    frames = (
        gif.frame(now, before, palette, min(max(delay, 20), 60_000))
        for before, now, delay in zip(shown, shown[1:], delays, strict=False)
        if now is not None
    )
    return {"frames": _bytes(b"".join(frames))}


def _bytes(content: bytes) -> NDArray[np.int8]:
    return np.frombuffer(content, np.int8)


QUESTIONS = (steps_table, program, storyboard, gif_start, gif_frames)
