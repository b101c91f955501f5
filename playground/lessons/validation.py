"""Checks that a file must pass to be loaded, beyond those that it needs to be played.

`reader` does not make them, because a lesson that is already stored in a browser must still open.
"""

import difflib
import re
from collections.abc import Collection, Iterator
from typing import get_args

import core
from core.endings import Kind
from playground.lessons.conditions import Condition, Context, Reading
from playground.lessons.lesson import Lesson, Slide, blaming
from playground.lessons.links import Link, check_setting
from playground.lessons.measures import MEASURES
from playground.lessons.prose import Prose, describe_latex
from playground.lessons.sight import Studio
from playground.settings.catalogue import FIELDS

PANEL_PARTS = {
    "scores": ("scores", "spoil", "cross-validate"),
    "compare": ("race", "50", "sweep", "support"),
}
VIEW_VALUES: dict[str, Collection[str]] = {
    "panel": (
        *("update", "loss", "weights", "scores", "compare"),
        *("dial", "proof", "exercises", "line", "points"),
    ),
    "part": [part for parts in PANEL_PARTS.values() for part in parts],
    "hide": ["data", "algorithm", "menu", "player", "tools", "tabs", "panel", "charts", "readouts"],
    "view": ("plane", "lifted", "space", "fisher", "scores", "columns", "votes"),
    "every": ("0", "1"),
    "speed": [str(it) for it in (0, 0.5, 1, 2, 5, 10, 20, 50, 100, 200, 500, 1000, 2000, 5000)],
    "curve": core.LOSSES,
    "surface": core.LOSSES,
    "support_only": ("0", "1"),
    "activation": ("step", "sigmoid", "relu"),
    "slice": ("w1w2", "w1b", "w2b"),
}
_NUMBER = r"-?\d*\.?\d+(e[-+ ]?\d+)?"
_VIEW_PATTERNS = {
    "sweep": (rf"(?!-){_NUMBER}", "a positive number"),
    "through": (rf"{_NUMBER},{_NUMBER},{_NUMBER}", "three numbers"),
    "weights_class": (r"\d+", "a whole number from 0"),
}

# A comment or a string of TOML. The group holds a string in which a backslash is an escape.
_TOML_TOKEN = re.compile(
    r"#[^\n]*|'''.*?'{3,5}|'[^'\n]*'|(\"\"\"(?:\\.|[^\\])*?\"{3,5}|\"(?:\\.|[^\\\"\n])*\")",
    re.DOTALL,
)
_ESCAPE = re.compile(r"\\(?:x[\da-fA-F]{2}|u[\da-fA-F]{4}|U[\da-fA-F]{8}|([A-Za-z]+)|.)", re.DOTALL)
# \n, \r and \t are escapes that prose can use, so only these commands are told apart from them.
_AMBIGUOUS_COMMAND = re.compile(
    r"nabla|ne[gq]?|newline|ngeq|nleq|noindent|norm|not(in)?|nu"
    r"|rangle|rceil|ref|rfloor|rho|right\w*|rm|r[vV]ert"
    r"|tag|tanh?|tau|text\w*|tfrac|therefore|theta|tilde|times|top?|triangle\w*"
)


def validate_escapes(source: str) -> None:
    r"""Refuse LaTeX in double quotes, where TOML would read `\theta` as a tab and "heta"."""
    for token in _TOML_TOKEN.finditer(source):
        for escape in _ESCAPE.finditer(token[1] or ""):
            word = escape[1]
            if word and (word[0] not in "nrt" or _AMBIGUOUS_COMMAND.fullmatch(word)):
                line_number = source.count("\n", 0, token.start() + escape.start()) + 1
                raise ValueError(f"Line {line_number}: {describe_latex(escape[0])}")


def validate_cover(lesson: Lesson) -> None:
    if lesson.cover != lesson.slides[0].outcome:  # which is checked with its slide
        with blaming("cover"):
            _validate_link(Studio(), lesson.cover)


def validate_slide(slide: Slide, opening: Context, outcome: Context) -> None:
    """Refuse any name or value that the player would ignore, and any unpaired brace."""
    for key, context in (("scene", opening), ("show", outcome)):
        with blaming(key, slide.number):
            _validate_link(context.studio, context.here)
    passages = [
        *((key, getattr(slide, key), opening) for key in ("text", "ask", "hint")),
        *(("choices", option.text, opening) for option in slide.choices),
        ("explain", slide.explain, outcome),
    ]
    for key, prose, context in passages:
        with blaming(key, slide.number):
            _validate_prose(prose, context, is_fixed=bool(slide.editable) and context is opening)
    for key, condition in _list_conditions(slide):
        with blaming(key, slide.number):
            _validate_condition(condition, outcome)
    if slide.answer:
        with blaming("answer", slide.number):
            _validate_reading(slide.answer, outcome)


def _list_conditions(slide: Slide) -> Iterator[tuple[str, Condition]]:
    yield from (("choices", it.when) for it in slide.choices if isinstance(it.when, Condition))
    yield from (("goal", condition) for condition in slide.goal)
    yield from (("claims", condition) for condition in slide.claims)


def _validate_prose(prose: Prose, context: Context, *, is_fixed: bool) -> None:
    if prose.unpaired_brace:
        raise ValueError(
            f"The brace in “{prose.unpaired_brace}” has no partner. For the sign itself, put a "
            "backslash before it."
        )
    for reading in prose.readings:
        if is_fixed:
            raise ValueError("With “editable”, only “explain” can hold a reading.")
        _validate_reading(reading, context)


def _validate_reading(reading: Reading, context: Context) -> None:
    if reading.changes != Link():
        _validate_link(context.studio, reading.resolve_link(context))


def _validate_condition(condition: Condition, context: Context) -> None:
    left, right = condition.left, condition.right
    _validate_reading(left, context)
    if isinstance(right, Reading):
        _validate_reading(right, context)
    elif left.measure is MEASURES["ending"]:
        _require_member("ending", str(right), (*get_args(Kind.__value__), "unfinished"))
    elif left.measure is MEASURES["separable"]:
        _require_member("separable", str(right), ("yes", "no"))
    elif left.measure is MEASURES["prediction"]:
        scene = context.studio.sight(left.resolve_link(context)).scene
        _require_member("prediction", str(right), scene.points.data.classes)


def _validate_link(studio: Studio, link: Link) -> None:
    if link.unknown_fragment:
        raise ValueError(f"A link can have edits after its #, not “{link.unknown_fragment[:40]}”.")
    for name, allowed in VIEW_VALUES.items():
        text = link.texts.get(name, "")
        for value in filter(None, text.split(",") if name == "hide" else [text]):
            _require_member(name, value, allowed)
    for name, (pattern, expected) in _VIEW_PATTERNS.items():
        if (text := link.texts.get(name, "")) and not re.fullmatch(pattern, text):
            raise ValueError(f"{name} must be {expected}, not “{text[:40]}”.")
    _validate_rivals(link.texts.get("rivals", ""))
    sight = studio.sight(link)
    _validate_columns(studio, link)
    if sight.by_hand:
        sight.lines  # noqa: B018  (it raises unless the line fits the scene)


def _validate_rivals(text: str) -> None:
    for rival in filter(None, [] if text == "none" else text.split(";")):
        algorithm, *settings = rival.split(" ")
        check_setting("algorithm", algorithm)
        for name, _, value in (setting.partition(":") for setting in settings):
            if name not in FIELDS:
                raise ValueError(f"A rival has no setting called “{name[:40]}”.")
            check_setting(name, value)


def _validate_columns(studio: Studio, link: Link) -> None:
    """The playground replaces a column or a class that the table lacks by a guess."""
    selection = studio.loader.load(studio.sight(link).scene.choices).selection
    if selection is None:
        return
    allowed: dict[str, Collection[str]] = {
        "label": selection.labels,
        "positive": selection.classes,
        "negative": (*selection.classes, "rest", "each"),
        "x": selection.features,
        "y": selection.features,
        "more": (*selection.features, "all"),
        "text": (*selection.texts, "none"),
    }
    for name, values in allowed.items():
        for value in filter(None, link.texts.get(name, "").split(",")):
            _require_member(name, value, values)


def _require_member(name: str, value: str, allowed: Collection[str]) -> None:
    if value not in allowed:
        matches = difflib.get_close_matches(value[:40], list(allowed), 1)
        suggestion = f" Did you mean {matches[0]}?" if matches else ""
        raise ValueError(
            f"{name} must be one of {', '.join(allowed)}, not “{value[:40]}”.{suggestion}"
        )
