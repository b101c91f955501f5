"""The markup that stories write their maths in, and its HTML.

    «z»  «z:p»    a slot that the player fills with a number; see `format.js` for the formats
    x_{i}  e^{m}  a subscript and a superscript
    ⟦a, b; c, d⟧  a matrix or a column; ⟪a; b⟫ has no brackets
    ⟨top | under⟩ a fraction
    **result**    the outcome of a line

Only the project's own text is markup. People's text arrives through slots, and stays text.
"""

import html
import re
from functools import lru_cache

_LETTER = re.compile(r"«[^»]*»|&\w+;|(?<![A-Za-z'’])([A-Zb-zαγηλσℓθ])(?![A-Za-z])")


@lru_cache(2048)
def prose(markup: str) -> str:
    return _markup(html.escape(markup, quote=False))


@lru_cache(2048)
def maths(markup: str) -> str:
    """As `prose`, with single letters in italics."""
    escaped = markup.replace("<", "&lt;").replace(">", "&gt;")
    return _markup(_LETTER.sub(lambda m: f"<i>{m[1]}</i>" if m[1] else m[0], escaped))


def _markup(text: str) -> str:
    text = re.sub(r"([⟦⟪])(.*?)[⟧⟫]", _matrix, text)
    text = re.sub(
        r"⟨(.*?) \| (.*?)⟩", r'<span class="frac"><span>\1</span><span>\2</span></span>', text
    )
    text = re.sub(r"_\{(.*?)\}", r"<sub>\1</sub>", text)
    text = re.sub(r"\^\{(.*?)\}", r"<sup>\1</sup>", text)
    text = re.sub(r"\*\*(.*?)\*\*", r"<b>\1</b>", text)
    return re.sub(r"«(\w+):?(.?)»", r'<span data-slot="\1" data-format="\2"></span>', text)


def _matrix(match: re.Match[str]) -> str:
    rows = [row.split(", ") for row in match[2].split("; ")]
    cells = "".join(f"<span>{cell}</span>" for row in rows for cell in row)
    cells = cells.replace("<span>⋮", '<span class="ellipsis">⋮')
    kind = "matrix" if match[1] == "⟦" else "matrix names"
    return f'<span class="{kind}" style="--columns:{len(rows[0])}">{cells}</span>'
