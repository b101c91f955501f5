"""Read the arithmetic that the page prints, and evaluate it with no help from the product.

A printed number stands for every value that rounds to it, so each side of an equation is an
interval, and the equation is true to the digits shown when the two overlap.
"""

import ast
import itertools
import re
from dataclasses import dataclass

import numpy as np

# Typeset fractions, powers and matrices become (a)/(b), ^(a) and [[a, b], [c, d]].
_SERIALISE = """(root) => {
  const write = (node) => {
    if (node.nodeType === Node.TEXT_NODE) return node.data;
    if (!node.checkVisibility() || node.matches(".names, .ellipsis")) return "";
    const parts = [...node.childNodes].map(write);
    if (node.matches(".frac")) return `((${parts[0]})/(${parts[1]}))`;
    if (node.matches("sup")) return `^(${parts.join("")})`;
    if (node.matches("sub")) return `_${parts.join("").replace(/\\W/g, "")}_`;
    if (node.matches("[data-format=c], [data-format=f]")) return "name";
    if (!node.matches(".matrix"))
      return parts.join("") + (node.matches("p, dt, dd, div, li, td, figcaption") ? "\\n" : "");
    const width = Number(node.style.getPropertyValue("--columns"));
    const cells = parts.filter(Boolean);
    const rows = Array.from({ length: cells.length / width }, (_, k) =>
      `[${cells.slice(k * width, (k + 1) * width).join(", ")}]`);
    return `[${rows.join(", ")}]`;
  };
  return write(root);
}"""
_NUMBER = r"\d+(?:,\d{3}(?!\d))*(?:\.\d+)?(?:e-?\d+)?"
_TOKEN = re.compile(rf"{_NUMBER}|e(?=\^)|(?:ln|max|min)(?=\()|[^\W\d]\w*|\S")
_OPERAND = re.compile(rf"{_NUMBER}|e|ln|max|min|[-+*/^()\[\],]")
_SIGNS = str.maketrans({"−": "-", "·": "*", "×": "*", "²": "^(2)", "½": "(1/2)*"})


@dataclass(frozen=True)
class Equation:
    text: str
    is_true: bool


def read_text(locator):
    """The visible text of one element, with its typeset maths written on one line."""
    return locator.evaluate(_SERIALISE)


def find_equations(text, digits=5):
    """Every `a = b` in `text` that has only numbers on both sides.

    A number is taken to be rounded to `digits` significant digits, or to as many as it shows.
    """
    equations = []
    for line in text.translate(_SIGNS).splitlines():
        sides = [_TOKEN.findall(side) for side in line.split("=")]
        for before, after in itertools.pairwise(sides):
            left, right = _parse_longest(before, from_end=True), _parse_longest(after)
            if left and right:
                (low, high), (other_low, other_high) = (_evaluate(x, digits) for x in (left, right))
                slack = 1e-12 * np.maximum(abs(low), abs(high))
                is_true = np.shape(low) == np.shape(other_low) and bool(
                    np.all((low - slack <= other_high) & (other_low <= high + slack))
                )
                equations.append(Equation(f"{ast.unparse(left)} = {ast.unparse(right)}", is_true))
    return equations


def assert_arithmetic(locator, minimum_count=1, digits=5):
    """Assert that the element prints at least `minimum_count` equations, and that all are true."""
    text = read_text(locator)
    equations = find_equations(text, digits)
    assert not [equation.text for equation in equations if not equation.is_true], text
    assert len(equations) >= minimum_count, text
    assert not re.search(r"–|NaN|undefined", text), text
    return equations


def _parse_longest(tokens, from_end=False):
    """The longest numeric expression at one end of `tokens`, unless a symbol is part of it."""
    for count in range(len(tokens), 0, -1):
        part, rest = (
            (tokens[-count:], tokens[:-count]) if from_end else (tokens[:count], tokens[count:])
        )
        if not all(map(_OPERAND.fullmatch, part)) or (tree := _parse(part)) is None:
            continue
        neighbour = "".join(rest[-1:] if from_end else rest[:1])
        is_operand = from_end and part[0] in "+-(" and len(neighbour.rstrip("_")) == 1
        is_symbolic = neighbour in [*"+-*/^"] or (is_operand and neighbour not in ",:;.")
        return None if is_symbolic else tree
    return None


def _parse(tokens):
    source = " ".join(f"'{token}'" if token[0].isdigit() else token for token in tokens)
    if "' '" in source:
        return None
    try:
        tree = ast.parse(source.replace("^", "**"), mode="eval").body
    except SyntaxError:
        return None
    is_list = isinstance(tree, ast.Tuple) and not source.startswith("(")
    has_product = any(
        isinstance(node, ast.Subscript)
        or (isinstance(node, ast.Call) and not hasattr(node.func, "id"))
        for node in ast.walk(tree)
    )
    return None if is_list or has_product or isinstance(tree, ast.Name) else tree


def _evaluate(node, digits):
    """The lowest and highest value of an expression."""

    def evaluate_all(nodes):
        return zip(*(_evaluate(each, digits) for each in nodes), strict=True)

    match node:
        case ast.Constant(text):
            value = float(text.replace(",", ""))
            shown = len(re.sub(r"e.*|\D", "", text).lstrip("0"))
            error = value and 0.5 * 10.0 ** (np.floor(np.log10(value)) + 1 - max(shown, digits))
            return np.array(value - error), np.array(value + error)
        case ast.Name("e"):
            return np.array(np.e), np.array(np.e)
        case ast.List(items) | ast.Tuple(items):
            return tuple(np.array(bounds).squeeze() for bounds in evaluate_all(items))
        case ast.UnaryOp(operator, operand):
            low, high = _evaluate(operand, digits)
            return (-high, -low) if isinstance(operator, ast.USub) else (low, high)
        case ast.Call(ast.Name(name), arguments):
            function = {"ln": lambda values: np.log(values[0]), "max": max, "min": min}[name]
            return tuple(map(function, evaluate_all(arguments)))
        case ast.BinOp(left, ast.Pow(), ast.Constant("2")) if not isinstance(left, ast.Name):
            low, high = _evaluate(left, digits)
            return np.minimum(low**2, high**2) * (low * high > 0), np.maximum(low**2, high**2)
        case ast.BinOp(left, operator, right):
            function = _OPERATORS[type(operator)]
            first, second = _evaluate(left, digits), _evaluate(right, digits)
            with np.errstate(all="ignore"):
                corners = [function(a, b) for a in first for b in second]
            return np.min(corners, axis=0), np.max(corners, axis=0)
    raise ValueError(f"{ast.unparse(node)} is not arithmetic")


_OPERATORS = {
    ast.Add: np.add,
    ast.Sub: np.subtract,
    ast.Mult: np.multiply,
    ast.Div: np.divide,
    ast.Pow: np.power,
}
