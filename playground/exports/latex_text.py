"""Names and numbers as LaTeX that needs no package, and an upper bound on their widths."""

import math
import re
import unicodedata

_GREEK = {
    letter: "\\" + unicodedata.name(letter).split()[-1].lower().replace("lamda", "lambda")
    for letter in "αβγδεζηθικλμνξπρστυφχψω"
}
_GREEK |= {letter: "\\" + _GREEK[letter.lower()][1:].title() for letter in "ΓΔΘΛΞΠΣΦΨΩ"}
_MATH = {
    **{sign: sign for sign in "<>|"},
    **{sign: f"_{digit}" for digit, sign in enumerate("₀₁₂₃₄₅₆₇₈₉")},
    **{sign: f"^{digit}" for digit, sign in enumerate("⁰¹²³⁴⁵⁶⁷⁸⁹")},
    "−": "-",
    "\\": r"\backslash",
    "≤": r"\le",
    "≥": r"\ge",
    "≠": r"\ne",
    "≈": r"\approx",
    "∞": r"\infty",
    "√": r"\surd",
}
# The default font encoding, OT1, lacks these. The kernel can take single characters from T1.
_T1_SYMBOLS = dict(zip("ÐðÞþĐđŊŋ", ["DH", "dh", "TH", "th", "DJ", "dj", "NG", "ng"], strict=True))
_T1_SYMBOLS |= {
    "«": "guillemotleft",
    "»": "guillemotright",
    "‹": "guilsinglleft",
    "›": "guilsinglright",
    "„": "quotedblbase",
    "‚": "quotesinglbase",
}
_OGONEK_BASES = dict(zip("ĄąĘęĮįǪǫŲų", "AaEeIiOoUu", strict=True))
_ESCAPES = {
    **{sign: f"\\{sign}" for sign in "#$%&_{}"},
    **{sign: f"${command}$" for sign, command in (_GREEK | _MATH).items()},
    **{sign: rf"\UseTextSymbol{{T1}}{{\{name}}}" for sign, name in _T1_SYMBOLS.items()},
    **{sign: rf"\UseTextAccent{{T1}}{{\k}}{{{base}}}" for sign, base in _OGONEK_BASES.items()},
    **{sign: f"{{{sign}}}" for sign in "-`'"},  # which would join their neighbours in a ligature
    "~": r"\textasciitilde{}",
    "^": r"\textasciicircum{}",
    '"': r"\texttt{\symbol{34}}",
}
# A word in Greek stays text; only a lone letter is a symbol.
_GREEK_WORD = re.compile("[\u0370-\u03ff]{2,}")
_UNSUPPORTED = re.compile("[^ -~\xa0-\u017fȘșȚț–—‘’“”…•€™]|[ĦħĸĿŀŉŦŧſ]")

# In points at a font size of 10, for Computer Modern. An accent adds nothing.
_WIDTHS = {
    character: width
    for characters, width in (
        ("!',.:;[]`il|", 2.8),
        (" -fjI()rst", 3.95),
        ("cez", 4.45),
        ("₀₁₂₃₄₅₆₇₈₉⁰¹²³⁴⁵⁶⁷⁸⁹", 4.9),
        ("*/\\{}$0123456789ago", 5.0),
        ("bdhknpquvxyJS", 5.6),
        ("wABCDEFGHKLNOPQRTUVXYZ+=−<>", 7.8),
        ("m", 8.4),
    )
    for character in characters
}
_DEFAULT_WIDTH = 11.2
_BREAK_INTERVAL = 4


def escape_text(text: str, *, max_word_width: float = math.inf) -> str:
    """A word wider than `max_word_width` may break after every `_BREAK_INTERVAL` characters."""
    text, parts = unicodedata.normalize("NFC", text), []
    breaks = {
        index
        for word in re.finditer("[^ ]+", text)
        if estimate_text_width(word[0]) > max_word_width
        for index in range(word.start() + _BREAK_INTERVAL, word.end(), _BREAK_INTERVAL)
    }
    greek_words = {i for word in _GREEK_WORD.finditer(text) for i in range(*word.span())}
    for index, character in enumerate(text):
        parts += [r"\allowbreak{}"] * (index in breaks)
        parts.append(character if index in greek_words else _ESCAPES.get(character, character))
    # Two formulas in a row would put $$ between them.
    return re.sub(r"(?<!\\)\$\$", "${}$", "".join(parts))


def escape_number(formatted: str) -> str:
    """`formatted` is from `format_cell`."""
    written = re.sub("e(.*)", r"\\times10^{\1}", formatted.replace("−", "-"))
    return written and "$" + written.replace("∞", r"\infty") + "$"


def find_unsupported_characters(latex: str) -> list[str]:
    """The characters that pdfLaTeX refuses unless a package defines them."""
    return [*dict.fromkeys(_UNSUPPORTED.findall(latex))]


def estimate_text_width(text: str) -> float:
    """In points, at a font size of 10."""
    letters = (c for c in unicodedata.normalize("NFD", text) if not unicodedata.combining(c))
    return sum(_WIDTHS.get(letter, _DEFAULT_WIDTH) for letter in letters)


def estimate_number_width(formatted: str) -> float:
    mantissa, _, exponent = formatted.partition("e")
    power = (
        22.8 + 0.9 * estimate_text_width(exponent) if exponent else 0
    )  # "× 10" and a superscript
    return estimate_text_width(mantissa) + power
