"""Compare the reader's scene with the one that a slide's text describes."""

import math
from collections.abc import Collection

from playground.lessons.links import Link
from playground.lessons.sight import Sight, Studio
from playground.settings.catalogue import FIELDS
from playground.settings.choices import Choices

_STEP_NAMES = {"end": "the run at its end", "optimum": "the optimum on show"}


def find_difference(studio: Studio, expected: Link, live: Link, ignored: Collection[str]) -> str:
    """Name the first thing that `live` lacks of `expected`, as a noun phrase, or return "".

    `ignored` holds settings, and any of "edits", "line", "picks", "say" and "step". Panels and
    views are never compared, since they change no reading.
    """
    live_choices = Choices.of(live.settings)
    free_settings = live_choices.texts(name for name in ignored if name in FIELDS)
    expected_settings = Choices.of({**expected.settings, **free_settings}).link()
    live_settings = live_choices.link()
    for name, field in FIELDS.items():
        if expected_settings.get(name) != live_settings.get(name):
            return f"“{field.label}” as the slide had it"
    if "edits" not in ignored and (live.edits or "") != (expected.edits or ""):
        return "the points as the slide had them"
    if "picks" not in ignored and live.picks != expected.picks:
        return "the examples in the slide's order"
    if "say" not in ignored and live.texts.get("say") != expected.texts.get("say"):
        return "the text as the slide had it"
    if "line" not in ignored and not _is_same_line(expected, live):
        return "the line as the slide had it"
    if "line" not in ignored and live.threshold:
        return "the threshold at 0"
    if "step" in ignored or live.texts.get("line"):
        return ""
    step = expected.texts.get("step") or "0"
    if _is_at_step(studio.sight(live), step):
        return ""
    return _STEP_NAMES.get(step, f"the run at step {step}")


def _is_same_line(first: Link, second: Link) -> bool:
    """The player converts a line to the algorithm's units and back, which may round it."""
    lines = [FIELDS["start"].parse(link.texts.get("line", "")) or () for link in (first, second)]
    return len(lines[0]) == len(lines[1]) and all(
        math.isclose(*pair, abs_tol=1e-9) for pair in zip(*lines, strict=True)
    )


def _is_at_step(sight: Sight, step: str) -> bool:
    if sight.scene.obstacle:  # there is no run
        return True
    if step == "optimum":
        return sight.at_optimum or (sight.at_end and sight.scene.run.ending.kind == "converged")
    if step == "end":
        return sight.at_end
    return not sight.at_optimum and (
        sight.step == int(step) or (sight.at_end and sight.step < int(step))
    )
