"""A table's cells as they are printed for reading."""

import math
import re
import unicodedata
from typing import Any

from playground.exports.steps import Column

_DIGITS = 6


def format_cell(value: Any) -> str:
    """A name on one line, or a number to `_DIGITS` digits, such as −1.5e−7."""
    if isinstance(value, str):
        return "".join(" " if unicodedata.category(c) in ("Cc", "Zl", "Zp") else c for c in value)
    if value is None or math.isnan(value):
        return ""
    written = str(value) if isinstance(value, int) else f"{value:.{_DIGITS}g}"
    return re.sub(r"e\+?(-?)0*", r"e\1", written).replace("inf", "∞").replace("-", "−")


def is_text_column(column: Column) -> bool:
    return isinstance(column.values[-1], str)
