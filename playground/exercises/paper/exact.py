"""Vectors and lines in the plane, in exact fractions, and how they are written."""

from dataclasses import dataclass
from fractions import Fraction
from typing import NamedTuple

import numpy as np

from core.arrays import Vector

type Number = Fraction | int


def written(value: Number) -> str:
    return str(value).replace("-", "−")


def factor(value: Number) -> str:
    """In brackets wherever a product would be misread without them."""
    return written(value) if value >= 0 and value.denominator == 1 else f"({written(value)})"


def term(value: Number) -> str:
    """With its sign as the operator before it."""
    return f"{'−' if value < 0 else '+'} {abs(value)}"


def label(y: int) -> str:
    return "+1" if y > 0 else "−1"


@dataclass(frozen=True)
class Pair:
    """A point or a vector. As text it is the markup of a column."""

    first: Fraction
    second: Fraction

    @staticmethod
    def of(first: Number, second: Number) -> Pair:
        return Pair(Fraction(first), Fraction(second))

    def __add__(self, other: Pair) -> Pair:
        return Pair(self.first + other.first, self.second + other.second)

    def __sub__(self, other: Pair) -> Pair:
        return self + other * -1

    def __mul__(self, k: Number) -> Pair:
        return Pair(self.first * k, self.second * k)

    def __matmul__(self, other: Pair) -> Fraction:
        return self.first * other.first + self.second * other.second

    def __str__(self) -> str:
        return f"⟦{written(self.first)}; {written(self.second)}⟧"

    def format_dot(self, other: Pair) -> str:
        """Write out the two products of `self @ other`."""
        first = f"{factor(self.first)}·{factor(other.first)}"
        return f"{first} + {factor(self.second)}·{factor(other.second)}"

    def cross(self, other: Pair) -> Fraction:
        """The determinant of the matrix with these two rows; 0 if they are parallel."""
        return self.first * other.second - self.second * other.first


ZERO = Pair.of(0, 0)


def solve(top: Pair, under: Pair, right: Pair) -> Pair:
    """The v for which (top·v, under·v) = right, by Cramer's rule."""
    v = Pair(under.second, -under.first) * right.first - Pair(top.second, -top.first) * right.second
    return v * (1 / top.cross(under))


class Example(NamedTuple):
    x: Pair
    y: int


class Line(NamedTuple):
    w: Pair
    b: Fraction

    @staticmethod
    def between(positive: Pair, negative: Pair, w: Pair) -> Line:
        """Square to w, through the midpoint of the two."""
        return Line(w, -(w @ (positive + negative)) / 2)

    @property
    def numbers(self) -> tuple[Fraction, Fraction, Fraction]:
        return self.w.first, self.w.second, self.b

    @property
    def floats(self) -> Vector:
        return np.array(self.numbers, float)

    @property
    def denominator(self) -> int:
        """The largest of the three, which says how unpleasant the line is to work with."""
        return max(number.denominator for number in self.numbers)

    def score(self, x: Pair) -> Fraction:
        return self.w @ x + self.b

    def scoring(self, x: Pair) -> str:
        """The sum for w·x + b, with these numbers in it."""
        return f"{self.w.format_dot(x)} {term(self.b)}"
