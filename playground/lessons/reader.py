"""From a lesson's TOML to a lesson. Whatever is wrong gets a sentence that says where."""

import difflib
import tomllib
from collections.abc import Callable, Mapping
from typing import Any

from playground.lessons.conditions import Condition, Reading
from playground.lessons.lesson import Lesson, Option, Slide, blaming
from playground.lessons.links import Link, check_setting
from playground.lessons.prose import Prose
from playground.recent import cache_in_budget
from playground.settings.catalogue import FIELDS
from playground.settings.fields import Field, Flag, Several

MOST_BYTES = 64 * 1024
MOST_SLIDES = 40
TOOLS = ("move", "add", "erase", "relabel", "line")

_Keys = Mapping[str, Callable[[Any], Any]]


@cache_in_budget(64)
def read(source: str) -> Lesson:
    if len(source.encode(errors="replace")) > MOST_BYTES:
        raise ValueError(f"A lesson file can be at most {MOST_BYTES // 1024} KB.")
    try:
        table = tomllib.loads(source.removeprefix("\ufeff"))
    except tomllib.TOMLDecodeError as problem:
        raise ValueError(f"This is not a lesson in TOML. {problem}.") from None
    except RecursionError:
        raise ValueError("This is not a lesson: its brackets are nested too deeply.") from None
    found = _take(table, _LESSON_KEYS, ("title", "slide"))
    slides: list[Slide] = []
    for number, entry in enumerate(found["slide"], 1):
        slides.append(_slide(entry, number, slides[-1].outcome if slides else None))
    return Lesson(
        found["title"],
        found.get("summary", ""),
        found.get("group", ""),
        found.get("minutes", len(slides)),
        found.get("cover", slides[0].outcome),
        tuple(slides),
    )


def _slide(table: Mapping[str, Any], number: int, earlier: Link | None) -> Slide:
    """With no scene of its own, a slide carries on from the outcome of the one before."""
    found = _take(table, _SLIDE_KEYS, ("text",) if earlier else ("text", "scene"), number)
    asked = [key for key in ("choices", "answer", "goal") if key in found]
    if len(asked) > 1:
        raise ValueError(f"Slide {number} has both “{asked[0]}” and “{asked[1]}”. Keep one.")
    for key, partners in _NEEDS.items():
        if key in found and not found.keys() & set(partners):
            wanted = " or ".join(f"“{partner}”" for partner in partners)
            raise ValueError(f"Slide {number} has “{key}”, so it needs {wanted} too.")
    return Slide(number=number, **{**_UNSAID, "scene": earlier, **found})


def _take(
    table: Mapping[str, Any], keys: _Keys, needed: tuple[str, ...], slide: int | None = None
) -> dict[str, Any]:
    owner = f"Slide {slide}" if slide else "The lesson"
    found = {}
    for key, value in table.items():
        if key not in keys:
            near = difflib.get_close_matches(key[:40], keys, 1)
            advice = f"Did you mean “{near[0]}”?" if near else f"It can have {', '.join(keys)}."
            raise ValueError(f"{owner} has an unknown key, “{key[:40]}”. {advice}")
        with blaming(key, slide):
            found[key] = keys[key](value)
    for key in needed:
        if key not in found:
            raise ValueError(f"{owner} has no “{key}”, and needs one.")
    return found


def _text(value: Any, most: int = MOST_BYTES) -> str:
    if not isinstance(value, str) or not value.strip():
        raise ValueError("It must be some text in quotation marks.")
    if len(value) > most:
        raise ValueError(f"It can be at most {most} characters long.")
    return value


def _parsed[Parsed](parse: Callable[[str], Parsed], most: int = 2_000) -> Callable[[Any], Parsed]:
    return lambda value: parse(_text(value, most))


def _conditions(value: Any) -> tuple[Condition, ...]:
    listed = value if isinstance(value, list) and value else [value]
    return tuple(map(_parsed(Condition.parse), listed))


def _choices(value: Any) -> tuple[Option, ...]:
    if not isinstance(value, list) or not 2 <= len(value) <= 6:
        raise ValueError("It must be a list of two to six choices.")
    return tuple(map(_option, value))


def _option(value: Any) -> Option:
    entry = value if isinstance(value, dict) else {"text": value}
    right = entry.get("right", False)
    if set(entry) not in ({"text"}, {"text", "when"}, {"text", "right"}) or right not in (0, 1):
        raise ValueError("A choice has a text and, at most, either a “when” or right = true.")
    when = _parsed(Condition.parse)(entry["when"]) if "when" in entry else bool(right)
    return Option(_parsed(Prose.parse)(entry["text"]), when)


def _answer(value: Any) -> Reading:
    reading = _parsed(Reading.parse)(value)
    if reading.measure.unit == "word":
        raise ValueError("It must be a number to type. For a word, give choices.")
    return reading


def _controls(value: Any) -> dict[str, dict[str, str]]:
    if not isinstance(value, dict) or not all(isinstance(it, list | dict) for it in value.values()):
        raise ValueError("Each needs a list of values, as in controls.rate = [0.1, 1].")
    return {name: _control(name, values) for name, values in value.items()}


def _control(name: str, values: list[Any] | dict[str, Any]) -> dict[str, str]:
    """From a list of values, or from a table that gives each a title."""
    if name not in FIELDS:
        raise ValueError(f"There is no setting called “{name[:40]}”.")
    if not 2 <= len(values) <= 12:
        raise ValueError(f"Give {name} from two to twelve values.")
    field, titled = FIELDS[name], {}
    for title, value in values.items() if isinstance(values, dict) else (("", v) for v in values):
        check_setting(name, str(value))
        parsed = field.parse(str(value))
        titled[field.write(parsed)] = title[:40] or _title(field, parsed)
    return titled


def _title(field: Field, value: Any) -> str:
    if isinstance(field, Flag):
        return "On" if value else "Off"
    if isinstance(field, Several):
        return ", ".join(field.options[name] for name in value) or "None"
    return field.titles().get(field.write(value), field.write(value)) or "None"


def _parse_editable(value: Any) -> tuple[str, ...]:
    names = tuple(map(_text, value if isinstance(value, list) and value else [value]))
    for name in names:
        if name not in (*FIELDS, "step"):
            raise ValueError(f"There is no setting called “{name[:40]}”.")
    return names


def _tool(value: Any) -> str:
    if value not in TOOLS:
        raise ValueError(f"It must be one of {', '.join(TOOLS)}.")
    return str(value)


def _amount(value: Any) -> float:
    if isinstance(value, bool) or not isinstance(value, int | float) or not 0 <= value <= 1e6:
        raise ValueError("It must be a number from 0 to a million, with no quotation marks.")
    return value


def _slides(value: Any) -> list[Mapping[str, Any]]:
    if not (isinstance(value, list) and value and all(isinstance(it, dict) for it in value)):
        raise ValueError("Start each slide with [[slide]] on a line of its own.")
    if len(value) > MOST_SLIDES:
        raise ValueError(f"There are {len(value)} slides, and the limit is {MOST_SLIDES}.")
    return value


_link = _parsed(Link.parse, MOST_BYTES)
_LESSON_KEYS: _Keys = {
    "title": _parsed(str, 80),
    "summary": _parsed(str, 200),
    "group": _parsed(str, 80),
    "minutes": lambda value: round(_amount(value)),
    "cover": _link,
    "slide": _slides,
}
_SLIDE_KEYS: _Keys = {
    "title": _parsed(str, 80),
    "scene": _link,
    "text": _parsed(Prose.parse),
    "tool": _tool,
    "controls": _controls,
    "editable": _parse_editable,
    "ask": _parsed(Prose.parse),
    "choices": _choices,
    "answer": _answer,
    "within": _amount,
    "goal": _conditions,
    "hint": _parsed(Prose.parse),
    "show": _link,
    "explain": _parsed(Prose.parse),
    "claims": _conditions,
}
_UNSAID: Mapping[str, Any] = {
    **{"title": "", "tool": "move", "controls": {}, "show": Link()},
    **dict.fromkeys(("ask", "hint", "explain"), Prose()),
    **dict.fromkeys(("editable", "choices", "goal", "claims"), ()),
    **dict.fromkeys(("answer", "within"), None),
}
# A key is of no use without one of its partners.
_NEEDS = {
    **dict.fromkeys(("choices", "answer", "hint", "show", "explain"), ("ask",)),
    "goal": ("show",),
    "ask": ("choices", "answer", "goal"),
    "within": ("answer",),
    "editable": ("choices", "answer"),
}
