"""Text that was copied from somewhere else, rewritten as the table that it stands for."""

import re

from playground.memory import BUDGET

_BYTES_PER_MATCH = 128  # `re.sub` keeps every piece until it joins them
_POINT = re.compile(
    rb"[ \t]*[\[(]+ *[-+]?[\d.]+ *(?:, +|,(?!\d{3}(?:\.\d+)?\))| +)[-+]?[\d.]+[^;\t]*"
)
_CLOSING = re.compile(rb"[\])]+ *(?:[,:=]|->)? *")
_QUOTED_LINE = re.compile(rb'^"((?:[^"\n]|"")*)"$', re.MULTILINE)


def without_brackets(text: bytes) -> bytes:
    """Points as a book or a program writes them, "(1, 2) +" or "[1, 2, -1],", with only commas."""
    lines = [line for line in text[:2_000].replace("−".encode(), b"-").splitlines() if line.strip()]
    if len(lines) < 2 or not all(map(_POINT.fullmatch, lines[1:-1] or lines[1:])):
        return text
    match_count = sum(map(text.count, (b"]", b")", b"\n", b"\r")))
    with BUDGET.reserve(_BYTES_PER_MATCH * match_count, "Reading the file"):
        text = _CLOSING.sub(b"," if b"," in lines[1] else b" ", text).translate(None, b"([")
        return re.sub(rb",(?=[\r\n]|\Z)", b"", text)


def unwrapped(text: bytes) -> bytes:
    """Lines that seem to be one cell each, with the separators inside them brought out.

    A spreadsheet that opened a CSV file as one column saves each line in quotes. Web pages
    separate with no-break spaces, and East Asian keyboards with full-width signs.
    """
    text = _QUOTED_LINE.sub(lambda line: line[1].replace(b'""', b'"'), text)
    for sign, plain in zip("\u00a0\u3000，、；", "  ,,;", strict=True):
        text = text.replace(sign.encode(), plain.encode())
    return text
