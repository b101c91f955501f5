"""Fisher's discriminant for two classes of three points."""

from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple

from playground.exercises.marking import Slip, another_scale
from playground.exercises.paper.dice import Dice
from playground.exercises.paper.exact import ZERO, Example, Line, Pair, solve, written
from playground.exercises.paper.problem import Problem, Stage, different_points
from playground.stories.story import Passage

_N = 6
_TASK = (
    "Find Fisher's discriminant: the direction w that sets the class means furthest apart for "
    "their scatter, and the b that cuts halfway between them. Any positive multiple will do."
)
_RESCALED = another_scale("The scale changes neither J nor any prediction.", "right")


class Scatter(NamedTuple):
    """A symmetric matrix, by its rows."""

    top: Pair
    under: Pair

    @staticmethod
    def of(deviations: Sequence[Pair]) -> Scatter:
        return Scatter(
            sum((d * d.first for d in deviations), ZERO),
            sum((d * d.second for d in deviations), ZERO),
        )

    def __str__(self) -> str:
        return "⟦" + "; ".join(f"{written(r.first)}, {written(r.second)}" for r in self) + "⟧"


class Cloud(NamedTuple):
    mean: Pair
    deviations: list[Pair]

    @property
    def points(self) -> list[Pair]:
        return [self.mean + d for d in self.deviations]


def fisher_problem(dice: Dice) -> Problem:
    while True:
        plus, minus = _cloud(dice), _cloud(dice)
        examples = [Example(x, y) for it, y in ((plus, 1), (minus, -1)) for x in it.points]
        within, apart = Scatter.of(plus.deviations + minus.deviations), plus.mean - minus.mean
        if not (
            different_points(examples) and within.top.cross(within.under) and within.top.second
        ):
            continue
        line = Line.between(plus.mean, minus.mean, solve(*within, apart) * (_N - 2))
        separates = all(y * line.score(x) > 0 for x, y in examples)
        if separates and line.denominator <= 5 and abs(line.b) <= 30 and line.w.cross(apart):
            break
    directions = {
        "means": (apart, "That w only joins the means. Multiply it by the inverse scatter."),
        "inverse": (
            Pair(within.top @ apart, within.under @ apart),
            "You multiplied by the scatter matrix. It is the inverse that is needed.",
        ),
        "diagonal": (
            Pair(apart.first / within.top.first, apart.second / within.under.second),
            "You used only the diagonal of the scatter. The other two entries turn w as well.",
        ),
    }
    slips = [
        Slip(name, Line.between(plus.mean, minus.mean, w).floats, sentence)
        for name, (w, sentence) in directions.items()
    ]
    solution = _solution(plus, minus, within, line)
    return Problem(examples, _TASK, {"algorithm": "fisher"}, solution, line, slips, _RESCALED)


def _cloud(dice: Dice) -> Cloud:
    """Three points whose mean is whole, and which are not in a row."""
    while True:
        mean, first, second = dice.point(1, 5), dice.point(-2, 2), dice.point(-2, 2)
        cloud = Cloud(mean, [first, second, ZERO - first - second])
        on_the_page = all(0 <= value <= 6 for x in cloud.points for value in (x.first, x.second))
        if on_the_page and first.cross(second):
            return cloud


def _solution(plus: Cloud, minus: Cloud, within: Scatter, line: Line) -> list[Stage]:
    clouds, apart = {"+": plus, "−": minus}, plus.mean - minus.mean
    means = [
        (f"m_{{{sign}}}", f"({' + '.join(map(str, it.points))}) / 3 = **{it.mean}**")
        for sign, it in clouds.items()
    ]
    scatters = [
        row
        for sign, it in clouds.items()
        for row in (
            (f"x − m_{{{sign}}}", ", ".join(map(str, it.deviations))),
            (f"S_{{{sign}}}", f"**{Scatter.of(it.deviations)}**"),
        )
    ]
    top, under = within
    adjugate = Scatter(Pair(under.second, -top.second), Pair(-top.second, top.first))
    inverse = f"(1/{top.cross(under)})·{adjugate}"
    matrices = [("S_{W} = S_{+} + S_{−}", f"**{within}**"), ("S_{W}^{−1}", inverse)]
    middle = (plus.mean + minus.mean) * Fraction(1, 2)
    products = "; ".join(row.format_dot(apart) for row in adjugate)
    answer = [
        ("m_{+} − m_{−}", f"{plus.mean} − {minus.mean} = **{apart}**"),
        ("w", f"({_N - 2}/{top.cross(under)})·⟦{products}⟧ = **{line.w}**"),
        ("b = −w·(m_{+} + m_{−})/2", f"−({line.w.format_dot(middle)}) = **{written(line.b)}**"),
    ]
    outer = "For each class, add up (x − m)(x − m)^{⊤} over its points."
    scale = "w = (n − 2) S_{W}^{−1}(m_{+} − m_{−}). The factor n − 2 makes z the log-odds."
    return [
        Stage(Passage("Average each class.", means, "The means"), 1),
        Stage(Passage(outer, scatters, "The scatters"), 2),
        Stage(Passage("Add the two, and invert the sum.", matrices, "The scatter within"), 3),
        Stage(Passage(scale, answer, "The line"), "end"),
    ]
