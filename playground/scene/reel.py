"""Which steps go to the player: a page around the playhead, or an outline of the whole run."""

import time
from typing import Any

import numpy as np

from core import Run
from playground import crowd
from playground.scene.frames import Frames, frames_at
from playground.scene.offers import offers
from playground.scene.scene import Scene

_PAGE = 256  # updates
_PAGE_NUMBERS = 2**15
_SLOTS_PER_LINE = 20
SLICE = 0.04  # seconds of training in one request, so that the next request never waits long
_BITE = 0.003  # seconds
_OUTLINE = 100  # frames spaced evenly, and as many again crowded toward the start


def page_size(scene: Scene) -> int:
    """A classifier with many weights has fewer frames to a page."""
    return min(max(_PAGE_NUMBERS // (scene.size + _SLOTS_PER_LINE * scene.points.lines), 16), _PAGE)


def train(scene: Scene, seconds: float) -> None:
    """Train on toward the end, but stand aside as soon as anyone else is waiting."""
    deadline = time.perf_counter() + seconds
    while not scene.run.finished:
        scene.run.record(seconds=_BITE)
        if crowd.size() > 1 or time.perf_counter() > deadline:
            return


def page_of_update(scene: Scene, update: int, *pinned: int) -> Frames | None:
    """Updates, and the ends of passes among them. None while the run has yet to get there."""
    run, size = scene.run, page_size(scene)
    page = update // size
    run.record(updates=(page + 1) * size, seconds=SLICE)
    numbers = run.numbers[page * size : (page + 1) * size + 1]
    if not len(numbers):
        return None
    last = numbers[size] - 1 if len(numbers) > size else run.reached
    each = scene.story.steps_per_pass
    ends = np.arange(-(-numbers[0] // each) * each, last + 1, each)[:size]
    final = _final(run) if last == run.reached else []
    steps = np.unique(np.concatenate([numbers[:size], ends, [*final, *pinned, numbers[0]]]))
    return frames_at(scene, steps) | {"key": f"updates {page}"}


def page_of_step(scene: Scene, step: int, *, every: bool) -> Frames | None:
    """The page that holds this step. With `every`, a page of steps that need not be updates."""
    run, size = scene.run, page_size(scene)
    run.record(step=step + every * size, seconds=SLICE)
    if run.reached < step and not run.finished:
        return None
    step = min(step, run.reached)
    if not every:
        return page_of_update(scene, int(run.numbers.searchsorted(step, side="right")) - 1, step)
    first = step // size * size
    steps = np.arange(first, min(first + size, run.reached + 1))
    return frames_at(scene, steps) | {"key": f"steps {first}"}


def outline(scene: Scene) -> Frames:
    """Frames from all over what is recorded: the progress curve, and what a scrub shows first."""
    run, count = scene.run, min(page_size(scene), _OUTLINE)
    updates = np.arange(run.updates + 1)
    if run.updates > 2 * count:
        even, early = np.linspace(0, run.updates, count), np.geomspace(1, run.updates, count)
        updates = np.r_[even, early].round().astype(np.intp)
    steps = np.unique([*run.numbers[updates], *_final(run)])
    return frames_at(scene, steps) | {"key": "outline"}


def progress(scene: Scene, journal_from: int) -> dict[str, Any]:
    """How far the run has got, how it ended, and the part of its journal that the player lacks."""
    run, story = scene.run, scene.story
    report: dict[str, Any] = {"updates": run.updates, "reached": run.reached, "ending": None}
    if run.finished:
        offered = [vars(offer) for offer in offers(run, scene.settings)]
        report["ending"] = {"kind": run.ending.kind, "sentence": str(run.ending), "offers": offered}
    if journal := story.journal(journal_from):
        report["journal"] = {"ids": scene.ids[journal[0]], "alpha": journal[1]}
    return report


def _final(run: Run) -> list[int]:
    return [run.reached] if run.finished else []
