"""Fisher's discriminant, stage by stage."""

from functools import cached_property
from typing import get_args

import numpy as np
from numpy.typing import ArrayLike

from core import Model
from core.arrays import Matrix, Vector
from core.learners.fisher import Criterion, Derivation, Stage
from core.measures import Measures
from core.ties import add
from playground.stories.moments import Moments
from playground.stories.slots import Featured, Slots, entries, square
from playground.stories.story import Passage, Story

_STAGES: tuple[str, ...] = get_args(Stage.__value__)
_CRITERION = (
    "J = ⟨w^{⊤}S_{B} w | w^{⊤}S_{W} w⟩",
    "⟨«between_part» | «within_part»⟩ = **«criterion»**",
)
_WITHIN, _BETWEEN = "S_{W} = S_{+} + S_{−}", "S_{B} = (m_{+} − m_{−})(m_{+} − m_{−})^{⊤}"


class FisherStory(Story):
    title, short_title = "Fisher's discriminant", "Fisher"
    about = "No loss: finds the axis that sets the class means furthest apart for their scatter."
    pace = 0.8

    @property
    def objective_title(self) -> str:
        return "J(w)"

    @property
    def log_odds(self) -> bool:
        return True

    @cached_property
    def _derivation(self) -> Derivation:
        detail: Derivation = self.run[0].detail
        if self.run.scheme == "ovr":
            return Derivation._make(np.asarray(field)[self._positive_class] for field in detail)
        return detail

    @cached_property
    def _apart(self) -> Vector:
        return np.asarray(add(self._derivation.mean_positive, -self._derivation.mean_negative))

    @cached_property
    def criterion(self) -> Criterion:
        return Criterion.of(self.X, self.y, self._derivation.ridge)

    @cached_property
    def _featured(self) -> Featured:
        return self.excerpt.choose(self._apart[None])

    def featured(self, moments: Moments) -> Featured:
        return Featured(self._featured.positions.repeat(len(moments.steps), axis=0))

    @cached_property
    def _counts(self) -> tuple[int, int]:
        return int((self.y > 0).sum()), int((self.y < 0).sum())

    def layers(self) -> tuple[str, ...]:
        return ("regions", "ellipses", "target", "ghost", "axis", "line", "mistakes", "means")

    def facts(self) -> Slots:
        return super().facts() | self._get_derivation_slots(self._featured)

    def get_class_slots(self, moments: Moments, featured: Featured) -> Slots:
        old = featured.entries("old", moments.before("weights"))
        return old | self._get_derivation_slots(featured)

    def get_step_cases(self) -> dict[str, Passage]:
        """Keep the sentences, which name the stage."""
        return {name: case for name, case in self.cases().items() if name != "start"}

    def explains_no_update(self, slots: Slots) -> bool:
        return True

    def _get_derivation_slots(self, featured: Featured) -> Slots:
        told, (positives, negatives) = self._derivation, self._counts
        slots: Slots = {
            "n_pos": positives,
            "n_neg": negatives,
            "ridge": told.ridge,
            "prior": told.prior,
        }
        vectors = {
            "m_pos": told.mean_positive,
            "m_neg": told.mean_negative,
            "apart": self._apart,
        }
        for name, vector in vectors.items():
            slots |= featured.entries(name, vector)
        matrices = {
            "S_pos": told.scatter_positive,
            "S_neg": told.scatter_negative,
            "S_W": told.within,
            "S_B": told.between,
        }
        for name, matrix in matrices.items() if self.excerpt.whole else ():
            slots |= entries(name, matrix, rank=2)
        return slots

    def cases(self) -> dict[str, Passage]:
        excerpt = self.excerpt

        def column(name: str) -> str:
            return excerpt.names + excerpt.column(name)

        def matrix(name: str) -> str:
            return (
                square(name, excerpt.size)
                if excerpt.whole
                else f"{excerpt.width:,} by {excerpt.width:,}"
            )

        ridged = " S_{W} is singular, so «ridge» of each column's scatter is added to its diagonal."
        ridged *= bool(np.all(self.run[0].detail.ridge))
        apart = ("m_{+} − m_{−}", column("apart"))
        midpoint = "w·(m_{+} + m_{−})/2"
        odds = "c_{+}n_{+}/c_{−}n_{−}" if self.weighed else "n_{+}/n_{−}"
        shifted = "«prior» − «midpoint:p» = **«b»**"
        cut = (f"b = ln({odds}) − {midpoint}", shifted)
        where = "between the projected means, shifted by the classes' sizes, «n_pos:n» to «n_neg:n»"
        if self.settings.threshold == "midpoint":
            cut = (f"b = −{midpoint}", "−«midpoint:p» = **«b»**")
            where = "halfway between the projected means"
            if self.weighed:
                cut = (f"b = ln(c_{{+}}/c_{{−}}) − {midpoint}", shifted)
                where = "between the projected means, shifted by the class weights"
        scale = "(n − 2) " * (len(self.y) > 2)
        best = (f"w = {scale}S_{{W}}^{{−1}}(m_{{+}} − m_{{−}})", f"**{column('w')}**")
        return {
            "start": Passage(
                "Fisher looks for the axis on which the two classes lie furthest apart, measured "
                "against how widely each is scattered along it.",
                [(_CRITERION[0], "to be made as large as possible"), (_WITHIN, ""), (_BETWEEN, "")],
            ),
            "means": Passage(
                "First, the mean of each class.",
                [
                    ("m_{+}, of «n_pos:n» points", f"**{column('m_pos')}**"),
                    ("m_{−}, of «n_neg:n» points", f"**{column('m_neg')}**"),
                    apart,
                ],
            ),
            "scatter": Passage(
                "Next, each class's scatter about its mean."
                + " The ellipses reach two standard deviations." * (self.run.scheme == "binary"),
                [
                    ("S_{+} = Σ (x − m_{+})(x − m_{+})^{⊤}", f"**{matrix('S_pos')}**"),
                    ("S_{−} = Σ (x − m_{−})(x − m_{−})^{⊤}", f"**{matrix('S_neg')}**"),
                ],
            ),
            "matrices": Passage(
                "Together they are the scatter within the classes. The means give the scatter "
                f"between them.{ridged}",
                [(_WITHIN, f"**{matrix('S_W')}**"), (_BETWEEN, f"**{matrix('S_B')}**")],
            ),
            "direction": Passage(
                "The obvious axis joins the means. It ignores the scatter, so the projected "
                "classes may overlap more than they must. The scale k does not change J.",
                [
                    apart,
                    ("w = k (m_{+} − m_{−})", f"{column('w')}, with k = «stretch»"),
                    _CRITERION,
                ],
            ),
            "turn": Passage(
                "J climbs as the axis turns toward where the classes are thin. The turning is only "
                "for show: the peak has a formula.",
                [("w", f"{column('old')} → {excerpt.column('w')}"), _CRITERION],
            ),
            "optimum": Passage(
                f"J is at its peak: here S_{{B}} w = J S_{{W}} w.{ridged}",
                [
                    ("S_{W}, m_{+} − m_{−}", f"{matrix('S_W')}, {excerpt.column('apart')}"),
                    best,
                    _CRITERION,
                ],
            ),
            "none": Passage("The two means coincide, so no axis sets them apart.", [apart]),
            "threshold": Passage(f"Last, the cut goes {where}.", [best, cut, _CRITERION]),
        }

    def working(self, moments: Moments, featured: Featured) -> tuple[ArrayLike, Slots]:
        stages = moments.after("detail.stage")
        changing = ("criterion", "between_part", "within_part", "midpoint")
        slots: Slots = {name: moments.after(f"detail.{name}") for name in changing}
        apart = self._apart
        slots["stretch"] = moments.after("weights") @ apart / (apart @ apart)
        names = np.where((stages == "threshold") & ~apart.any(), "none", stages)
        return names, slots | {"stage": [_STAGES.index(stage) for stage in stages]}

    def objective(self, w: Matrix, b: Vector, measures: Measures) -> Vector:
        return np.array([self.criterion(line) for line in w])

    def optimum_working(self, model: Model, objective: float) -> Slots:
        return {"stage": len(_STAGES) - 1}
