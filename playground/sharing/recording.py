"""Every answer that the player needs to play one run. `web/sharing/offline.js` replays them."""

from collections.abc import Mapping
from typing import Any

import numpy as np

from core.arrays import Indices
from playground.packet import pack
from playground.scene import hand, lenses, opening, reel, words
from playground.scene.frames import frames_at
from playground.scene.scene import Scene

type Line = list[float] | Mapping[str, float]  # as `Scene.lines` takes it

_SECONDS = 5.0  # of training
_BYTES = 440_000  # of frames, which keeps the page of a classroom-sized run under 1 MB
_SCORES = 200_000_000  # lines × points; beyond it the readouts are estimates, marked ≈
_FEWEST = 150  # frames, however large each is


def recording(scene: Scene, step: int, text: str | None, line: Line | None) -> dict[str, Any]:
    """It holds `step` whatever else is left out. `text` is the one whose votes are shown.

    `line` is what is drawn in place of the run, if anything: a moved threshold, for example.
    """
    run = scene.run
    run.record(step=step)
    run.record(seconds=_SECONDS)
    first = opening.opening(scene, step=0, solve=True)
    sample = np.unique(run.numbers[:32])
    each = len(pack([frames_at(scene, sample), _of_texts(scene, sample, text)])) / len(sample)
    steps = _chosen(scene, max(int(_BYTES / each), _FEWEST), min(step, run.reached))
    first["pages"] = [frames_at(scene, steps, _SCORES) | {"key": "kept"}, reel.outline(scene)]
    if not run.finished:
        sentence = "The recording stops here, though the run had not ended."
        first["progress"]["ending"] = {"kind": "limit", "sentence": sentence}
    first["progress"]["ending"]["offers"] = []
    answers = {"opening": first, "source": opening.source(scene)} | _of_texts(scene, steps, text)
    if line is not None:
        answers["overlay"] = hand.judge(scene, line=line)
    if isinstance(line, Mapping):
        answers |= _record_text_answers(scene, "overlay", line, text, None)
    if any(lens["kind"] == "curved" for lens in first["lenses"]):
        answers["grid"] = lenses.grid(scene, box=_around(scene))
    held = np.isin(run.numbers, steps)
    note = (
        f"This page holds the first {held.argmin() - 1:,} updates, and a sample of the rest."
        if not held.all()
        else ""
    )
    return {"answers": answers, "note": note, "every": len(steps) > run.reached}


def _chosen(scene: Scene, most: int, pinned: int) -> Indices:
    """Every step; or else every update; or else the first updates and a spread of the others."""
    run = scene.run
    if run.reached < most:
        return np.arange(run.reached + 1)
    updates = np.arange(run.updates + 1)
    if run.updates >= most:
        later = np.geomspace(most // 2, run.updates, most // 2).round().astype(np.intp)
        updates = np.r_[updates[: most // 2], later]
    return np.unique([*run.numbers[updates], pinned, run.reached])


def _of_texts(scene: Scene, steps: Indices, text: str | None) -> dict[str, Any]:
    """The browser cannot score texts, so each frame brings their scores and the votes."""
    if not scene.points.space.vocabulary:
        return {}
    hands = frames_at(scene, steps)["hand"].reshape(len(steps), -1)
    moments: list[tuple[object, dict[str, float], int | None]] = [
        (step, {"step": step}, int(hand.max()) if (hand >= 0).sum() == 1 else None)
        for step, hand in zip(steps.tolist(), hands, strict=True)
    ]
    answers: dict[str, Any] = {}
    for name, line, example in moments + ([("optimum", {}, None)] if scene.best else []):
        answers |= _record_text_answers(scene, name, line, text, example)
    return answers


def _record_text_answers(
    scene: Scene, name: object, line: Mapping[str, float], text: str | None, example: int | None
) -> dict[str, Any]:
    answers = {f"text_scores {name}": words.text_scores(scene, line=line)}
    if scene.points.lines == 1:
        answers[f"votes {name}"] = words.votes(scene, line=line, text=text, example=example)
    return answers


def _around(scene: Scene) -> list[float]:
    """More of the plane than a wide screen shows of it at first."""
    X, scaling = scene.points.data.X, scene.points.space.scaling
    unit = scaling.spread[:2] if scaling else np.ones(2)
    middle, reach = (X.min(axis=0) + X.max(axis=0)) / 2, (np.ptp(X, axis=0) / unit).max() * unit
    return list(np.c_[middle - reach, middle + reach].ravel())
