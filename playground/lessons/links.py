"""A scene as a lesson names it: a link from the address bar, or some changes to one."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Self, TypedDict
from urllib.parse import parse_qsl

from playground.settings.catalogue import FIELDS
from playground.settings.fields import read_number

# What a link holds beside the settings. A slide keeps the first kind, and drops the second.
_VIEW = (
    *("step", "line", "picks", "panel", "view", "part", "every", "speed", "say", "hide"),
    *("rivals", "activation", "curve", "slice"),
    *("sweep", "support_only", "surface", "through", "weights_class"),
)
_NOT_KEPT = (
    *("lesson", "slide", "present", "embed", "exercise", "problem"),
    *("cut", "pins", "run_step"),
)
_SPELLINGS = {
    "step": (r"\d{1,15}|end|optimum", "a whole number, end or optimum"),
    "picks": (r"([1-9]\d{0,14}:\d{1,9}(,|$))*", "pairs such as 3:17, with commas between"),
}


class Snapshot(TypedDict):
    """A scene as the player describes it."""

    settings: Mapping[str, str]
    view: Mapping[str, str]
    edits: str


@dataclass(frozen=True)
class Link:
    """`edits` is None where the link says nothing of them."""

    texts: Mapping[str, str] = field(default_factory=dict)
    edits: str | None = None
    unknown_fragment: str = ""  # the first name after the # that is not "edits"

    @classmethod
    def parse(cls, href: str) -> Self:
        """From a whole address, or from any part of it that starts at the "?" or after."""
        address, _, fragment = href.strip().partition("#")
        query = re.sub(r"^[^?=]*\?", "", address)
        texts = dict(parse_qsl(query, keep_blank_values=True))
        texts = {name: text for name, text in texts.items() if name not in _NOT_KEPT}
        for name, text in texts.items():
            check_setting(name, text)
        carried = dict(parse_qsl(fragment, keep_blank_values=True))
        edits = carried.pop("edits", None)
        if texts.get("data") == "file" or edits == "kept":
            raise ValueError(
                "This link needs points that are kept in one browser, so a lesson cannot carry "
                "it. Use a built-in data set, or draw the points."
            )
        return cls(texts, edits, next(iter(carried), ""))

    @classmethod
    def of(cls, snapshot: Snapshot) -> Self:
        """From what the player says is on show."""
        for name in _SPELLINGS.keys() & snapshot["view"].keys():
            check_setting(name, snapshot["view"][name])
        return cls({**snapshot["settings"], **snapshot["view"]}, snapshot["edits"])

    @property
    def settings(self) -> dict[str, str]:
        return {name: text for name, text in self.texts.items() if name in FIELDS}

    @property
    def picks(self) -> dict[int, int]:
        pairs = re.findall(r"(\d+):(\d+)", self.texts.get("picks", ""))
        return {int(step): int(key) for step, key in pairs}

    @property
    def threshold(self) -> float:
        """Only the reader's own scene has one: a slide's `cut` is left out."""
        return read_number(self.texts.get("cut") or "0")

    def changed(self, changes: Link) -> Link:
        """Going to a step drops a manual line or threshold, as it does in the player."""
        dropped = ("line", "cut") if "step" in changes.texts else ()
        kept = {name: text for name, text in self.texts.items() if name not in dropped}
        edits = self.edits if changes.edits is None else changes.edits
        unknown_fragment = changes.unknown_fragment or self.unknown_fragment
        return Link({**kept, **changes.texts}, edits, unknown_fragment)

    def snapshot(self) -> Snapshot:
        view = {name: text for name, text in self.texts.items() if name in (*_VIEW, "cut") and text}
        return {"settings": self.settings, "view": view, "edits": self.edits or ""}


def check_setting(name: str, text: str) -> None:
    if name in FIELDS:
        try:
            FIELDS[name].parse(text)
        except ValueError, LookupError:
            raise _refusal(name, FIELDS[name].expects(), text) from None
    elif name not in _VIEW:
        raise ValueError(f"A link has no setting called “{name[:40]}”.")
    elif name in _SPELLINGS and not re.fullmatch(_SPELLINGS[name][0], text):
        raise _refusal(name, _SPELLINGS[name][1], text)


def _refusal(name: str, expected: str, text: str) -> ValueError:
    return ValueError(f"The setting {name} must be {expected}, not “{text[:40]}”.")
