"""A lesson's text, cut into runs that the player sets as plain text. None of it is ever HTML.

**strong**  *stressed*  $maths$  x_{1}  e^{−z}  {a reading}

A blank line or a "- " starts a paragraph, and a paragraph that is all maths is set on its own.
"""

import re
from dataclasses import dataclass
from typing import Any, Self

from playground.lessons.conditions import Context, Reading

_TOKEN = re.compile(r"(\\[*${}]|\*\*|[*$]|[_^]?\{[^{}]*\})")
_TOGGLES = {"**": "strong", "*": "em", "$": "maths"}
_LETTER = re.compile(r"((?<![A-Za-z])[A-Za-zα-ωℓ](?![A-Za-z]))")


@dataclass(frozen=True)
class Run:
    content: str | Reading
    styles: tuple[str, ...]


@dataclass(frozen=True)
class Prose:
    paragraphs: tuple[tuple[Run, ...], ...] = ()
    unpaired_brace: str = ""  # the text around the first that is neither escaped nor paired

    @classmethod
    def parse(cls, text: str) -> Self:
        blocks = [" ".join(filter(None, re.split("[ \t\r\n]", it))) for it in _blocks(text)]
        plain_text = " ".join(piece for block in blocks for piece in _TOKEN.split(block)[::2])
        brace = re.search(r"\S{0,20}[{}]\S{0,20}", plain_text)
        return cls(tuple(_runs(block) for block in blocks if block), brace[0] if brace else "")

    @property
    def readings(self) -> list[Reading]:
        contents = (run.content for runs in self.paragraphs for run in runs)
        return [content for content in contents if isinstance(content, Reading)]

    def told(self, context: Context) -> list[list[dict[str, Any]]]:
        """With each reading taken."""
        return [[_told(run, context) for run in runs] for runs in self.paragraphs]


def describe_latex(command: str) -> str:
    return (
        f"{command[:40]} looks like LaTeX, which a lesson cannot use. Type the signs "
        "themselves, such as ½, λ and ‖w‖, with x_{1} and e^{z} for small letters."
    )


def _blocks(text: str) -> list[str]:
    if command := re.search(r"\\[A-Za-z]+", text):
        raise ValueError(describe_latex(command[0]))
    return re.split(r"\n[ \t\r]*\n", re.sub(r"(?m)^[ \t]*- ", "\n\n• ", text))


def _runs(paragraph: str) -> tuple[Run, ...]:
    runs: list[Run] = []
    marks: list[str] = []  # those that are open
    for k, piece in enumerate(_TOKEN.split(paragraph)):
        styles = tuple(_TOGGLES[mark] for mark in marks)
        if k % 2 == 0 or piece[0] == "\\":
            runs += _lettered(piece[k % 2 :], styles)
        elif piece in _TOGGLES:
            marks = [m for m in marks if m != piece] if piece in marks else [*marks, piece]
        elif piece[0] == "{":
            runs.append(Run(Reading.parse(piece[1:-1]), styles))
        else:
            runs += _lettered(piece[2:-1], (*styles, "sub" if piece[0] == "_" else "sup"))
    if marks:
        raise ValueError(
            f"A {marks[0]} is never closed. For the sign itself, put a backslash before it."
        )
    return tuple(runs)


def _lettered(text: str, styles: tuple[str, ...]) -> list[Run]:
    """In maths, a letter on its own is a variable."""
    pieces = _LETTER.split(text) if "maths" in styles else [text]
    return [Run(it, (*styles, *["var"] * (k % 2))) for k, it in enumerate(pieces) if it]


def _told(run: Run, context: Context) -> dict[str, Any]:
    if isinstance(run.content, str):
        return {"value": run.content, "styles": run.styles}
    return run.content.told(run.content.take(context)) | {"styles": run.styles}
