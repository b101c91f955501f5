"""What the Lessons page may ask. Each question brings its lesson's text, so any desk can answer."""

from contextlib import suppress
from typing import Any

from playground.lessons import cover, reader, shelf, validation
from playground.lessons.links import Link, Snapshot
from playground.lessons.playing import Playing
from playground.recent import cache_in_budget
from playground.scene.scene import Scene


def lesson_library(scene: Scene) -> dict[str, Any]:
    listed = shelf.sources().items()
    lessons = [_describe_lesson(source) | {"name": name} for name, source in listed]
    return {"lessons": lessons, "mostBytes": reader.MOST_BYTES}


def lesson_outline(scene: Scene, *, source: str) -> dict[str, Any]:
    """Validate and describe a file that is being loaded. `lesson_rehearse` checks its slides."""
    validation.validate_escapes(source[: reader.MOST_BYTES])
    validation.validate_cover(reader.read(source))
    return _describe_lesson(source)


def _describe_lesson(source: str) -> dict[str, Any]:
    lesson = reader.read(source)
    told = {key: getattr(lesson, key) for key in ("title", "summary", "group", "minutes")}
    return told | {"slides": [slide.title for slide in lesson.slides], "source": source}


def lesson_cover(scene: Scene, *, source: str) -> dict[str, Any]:
    return {"cover": _cover(source)}


def lesson_card(scene: Scene, *, source: str, slide: int) -> dict[str, Any]:
    return _card(source, slide)


def lesson_mark(
    scene: Scene,
    *,
    source: str,
    slide: int,
    guess: float | None,
    shown: Snapshot | None = None,
) -> dict[str, Any]:
    """`shown` is the player's snapshot from when the guess was made."""
    return _playing(source, slide).mark(guess, Link.of(shown) if shown else None)


def lesson_compare(
    scene: Scene,
    *,
    source: str,
    slide: int,
    shown: Snapshot,
    outcome: Snapshot | None,
) -> dict[str, Any]:
    """`shown` is the player's snapshot of `scene`, and `outcome` that of the slide's answer."""
    playing, live = _playing(source, slide), Link.of(shown)
    playing.studio.adopt(live, scene)
    return {"difference": playing.compare(live, Link.of(outcome) if outcome else None)}


def lesson_check(scene: Scene, *, source: str, slide: int, shown: Snapshot) -> dict[str, Any]:
    """`shown` is the player's snapshot of `scene`."""
    playing, live = _playing(source, slide), Link.of(shown)
    playing.studio.adopt(live, scene)
    return playing.check(live)


def lesson_rehearse(scene: Scene, *, source: str, slide: int) -> dict[str, Any]:
    _playing(source, slide).rehearse()
    return {}


def _playing(source: str, slide: int) -> Playing:
    slides = reader.read(source).slides
    if not 1 <= slide <= len(slides):
        raise ValueError(f"This lesson has slides 1 to {len(slides)}.")
    return Playing(slides[slide - 1])


# A whole class opens the same slides, and these depend on nothing but the file.
@cache_in_budget(256)
def _card(source: str, slide: int) -> dict[str, Any]:
    return _playing(source, slide).card()


@cache_in_budget(64)
def _cover(source: str) -> dict[str, Any] | None:
    with suppress(ValueError):  # the lesson is no worse for having no picture
        return cover.cover(reader.read(source).cover)
    return None


QUESTIONS = (
    lesson_library,
    lesson_outline,
    lesson_cover,
    lesson_card,
    lesson_mark,
    lesson_compare,
    lesson_check,
    lesson_rehearse,
)
