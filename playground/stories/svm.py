"""The support vector machine, stepped by SMO."""

import math

import numpy as np
from numpy.typing import ArrayLike, NDArray

from core import Model
from core.arrays import Matrix, Vector
from core.measures import Measures
from core.proofs.kkt import dual_objective
from core.ties import add
from playground.stories.moments import Moments
from playground.stories.slots import Featured, Slots
from playground.stories.story import Passage, Story

_DETAILS = (
    *("alpha_i_before", "alpha_j_before", "alpha_i", "alpha_j"),
    *("violation", "curvature", "dual", "primal"),
    *("residual_i", "residual_j", "free_count", "free_total", "bias_low", "bias_high"),
)
_STEP = "t = ⟨v | ‖x_{i} − x_{j}‖²⟩"
_DISAGREEMENT = "v = (y − w·x)_{i} − (y − w·x)_{j}"
_TRADE = [
    ("α_{i} ← α_{i} + y_{i} t", "«alpha_i_before» + «y_i:s»·«t» = **«alpha_i»**"),
    ("α_{j} ← α_{j} − y_{j} t", "«alpha_j_before» − «y_j:s»·«t» = **«alpha_j»**"),
]
_BIAS_RULES = {
    "": ("b = mean_{0<α<C}(y − w·x)", "«free_total» / «free_count» = **«b»**"),
    " at bounds": ("b = middle of KKT range", "(«bias_low» + «bias_high:p»)/2 = **«b»**"),
}


class SvmStory(Story):
    title, short_title = "Support vector machine", "SVM"
    about = "The widest street between the classes: ½‖w‖² + C Σ hinge loss, stepped by SMO."

    @property
    def penalty(self) -> float:
        return 1 / (len(self.codes) * self.settings.C)

    @property
    def objective_title(self) -> str:
        return "objective"

    @property
    def steps_per_pass(self) -> int:
        return len(self.codes)

    def layers(self) -> tuple[str, ...]:
        return (
            "regions",
            "street",
            "target",
            "ghost",
            "line",
            "normal",
            "support",
            "mistakes",
            "pair",
        )

    def facts(self) -> Slots:
        negative, positive = self.settings.C * self.run.class_costs
        return super().facts() | {"C": self.settings.C, "C_neg": negative, "C_pos": positive}

    def cases(self) -> dict[str, Passage]:
        pair = "Points i = «row_i:n» and j = «row_j:n» disagree about the bias"
        cap = "C, which is «C_pos» for “+” and «C_neg» for “−”" if self.weighed else "C = «C»"
        disagreement = (_DISAGREEMENT, "«residual_i» − «residual_j:p» = «violation»")
        column, names = self.excerpt.column, self.excerpt.names
        step = f"{names}{column('from')} + «t»·{column('apart')} = **{column('w')}**"
        update = [*_TRADE, ("w ← w + t (x_{i} − x_{j})", step)]
        ratio = "⟨«violation» | «curvature»⟩"
        steps = {
            "free": ("so their α move until they agree", f"{ratio} = **«t»**"),
            "clipped": (
                "so their α move until one reaches 0 or C",
                f"{ratio}, cut to **«t»** to fit",
            ),
        }
        return {
            "start": Passage(
                f"Every point has a multiplier α, from 0 to {cap}, and w = Σ α y x. Each step "
                "picks two points that disagree about the bias, and trades α between them.",
                [
                    (_DISAGREEMENT, ""),
                    (_STEP, "every α starts at 0"),
                    *((r, "") for r, _ in update),
                ],
            ),
        } | {
            name + suffix: Passage(f"{pair}, {outcome}.", [disagreement, (_STEP, t), *update, bias])
            for name, (outcome, t) in steps.items()
            for suffix, bias in _BIAS_RULES.items()
        }

    def get_step_cases(self) -> dict[str, Passage]:
        pair = ("the pair", "i = «row_i:n», j = «row_j:n»")
        cases = super().get_step_cases()
        return {name: Passage("", [pair, *case.lines]) for name, case in cases.items()}

    def get_state_columns(self) -> tuple[str, ...]:
        return tuple(f"detail.{name}" for name in ("i", "j", "alpha_i", "alpha_j"))

    def working(self, moments: Moments, featured: Featured) -> tuple[ArrayLike, Slots]:
        i, j = moments.after("detail.i"), moments.after("detail.j")
        slots: Slots = {name: moments.after(f"detail.{name}") for name in _DETAILS}
        slots |= {"row_i": self.rows[i], "row_j": self.rows[j], "y_i": self.y[i], "y_j": self.y[j]}
        slots |= featured.entries("apart", moments.rows(i) - moments.rows(j))
        slots |= featured.entries("from", moments.before("weights"))
        slots["t"] = moments.after("detail.step")
        slots |= _certificate(moments.after("weights"), slots["primal"], slots["dual"])
        names = np.where(moments.after("detail.clipped"), "clipped", "free")
        names = np.char.add(names, np.where(slots["free_count"], "", " at bounds"))
        return np.where(moments.steps == 0, "start", names), slots

    def objective(self, w: Matrix, b: Vector, measures: Measures) -> Vector:
        if math.isfinite(self.settings.C):
            return measures.loss / self.penalty
        # The same line, rescaled until its least margin is 1.
        return np.where(measures.margin > 0, 0.5 / measures.margin**2, np.inf)

    def optimum(self) -> Passage:
        common = super().optimum()
        more = [("street = 2/‖w‖", "«street»"), ("support vectors", "«support:n» of «n:n» points")]
        return Passage(common.sentence, [*common.lines, *more])

    def optimum_working(self, model: Model, objective: float) -> Slots:
        assert model.alpha is not None
        dual = dual_objective((model.alpha * self.y) @ self.X, model.alpha)
        counts = {"support": np.count_nonzero(model.alpha), "dual": dual, "primal": objective}
        return counts | _certificate(model.weights, objective, dual)

    def proofs(self) -> tuple[list[Passage], Slots]:
        gap = Passage(
            "No line's objective is below the dual's value, so the gap bounds what is left.",
            [("primal − dual", "«primal» − «dual:p» = **«gap»**")],
            "The duality gap",
        )
        kkt = Passage(
            "At the optimum each point is in one of three states. Point at one to see its own.",
            [
                ("α = 0, y z ≥ 1", "«outside:n» outside the street"),
                ("0 < α < C, y z = 1", "«on_margin:n» on its edge"),
                ("α = C, y z ≤ 1", "«at_bound:n» inside or across it"),
                ("none of these", "**«violating:n» violating**, marked !"),
            ],
            "The KKT conditions",
        )
        return [gap, kkt], {}

    def journal(self, first: int) -> tuple[NDArray[np.integer], Vector]:
        values = [self.run.column(f"detail.alpha_{side}")[first:] for side in "ij"]
        return self.run.column("examples")[first:].ravel(), np.column_stack(values).ravel()


def _certificate(w: Matrix, primal: Vector | float, dual: Vector | float) -> Slots:
    return {"gap": np.maximum(add(primal, -dual), 0), "street": 2 / np.linalg.norm(w, axis=-1)}
