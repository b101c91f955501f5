"""Fisher's discriminant for more than two classes, stage by stage."""

from functools import cached_property
from typing import get_args

import numpy as np
from numpy.typing import ArrayLike

from core import Model
from core.arrays import Matrix
from core.learners.class_fisher import ClassDerivation, ClassStage
from core.rows import mean_row
from core.ties import add, dot
from playground.stories.classes import ClassesStory, prefix_slots
from playground.stories.moments import Moments
from playground.stories.slots import Featured, Slots, entries, square
from playground.stories.story import Passage

_STAGES: tuple[str, ...] = get_args(ClassStage.__value__)
_WITHIN, _BETWEEN = "S_{W} = Σ S_{k}", "S_{B} = Σ n_{k} (m_{k} − m)(m_{k} − m)^{⊤}"
_MOST_SHOWN = 3


class ClassFisherStory(ClassesStory):
    @cached_property
    def _told(self) -> ClassDerivation:
        detail: ClassDerivation = self.run[0].detail
        return detail

    @cached_property
    def _featured(self) -> Featured:
        return self.excerpt.choose(abs(self._told.axes).sum(axis=0, keepdims=True))

    def choose_features(self, w: Matrix) -> Featured:
        return Featured(self._featured.positions.repeat(len(w), axis=0))

    def layers(self) -> tuple[str, ...]:
        return ("regions", "ellipses", "target", "line", "mistakes", "means", "axes")

    def facts(self) -> Slots:
        told, slots = self._told, super().facts()
        for k, mean in enumerate(told.means[:_MOST_SHOWN]):
            slots |= self._featured.entries(f"mean{k}_", mean)
        for k, (axis, share) in enumerate(zip(told.axes, told.shares, strict=True)):
            slots |= self._featured.entries(f"axis{k}_", axis) | {f"share{k}": share}
        if self.excerpt.whole:
            slots |= entries("S_W", told.within, rank=2) | entries("S_B", told.between, rank=2)
        return slots | {"axes": len(told.axes)}

    def optimum(self) -> Passage:
        lines = [*self.cases()["axes"].lines, *self.get_line_rows()]
        return Passage(super().optimum().sentence, lines)

    def get_class_cases(self) -> dict[str, Passage]:
        lines = [
            ("w = (n − K) S_{W}^{−1}(m_{k} − m)", f"**{self.excerpt.format_row('w')}**"),
            ("b = ln π_{k} − w·(m_{k} + m)/2", "«prior» − «midpoint:p» = **«b»**"),
        ]
        return {"threshold": Passage("", lines)}

    def cases(self) -> dict[str, Passage]:
        told, excerpt = self._told, self.excerpt
        means = [excerpt.column(f"mean{k}_") for k in range(_MOST_SHOWN)]
        shown = range(min(len(told.axes), _MOST_SHOWN))
        axes = (
            "S_{B} v = λ S_{W} v",
            excerpt.names + " ".join(excerpt.column(f"axis{k}_") for k in shown),
        )
        shares = ("each axis's share", ", ".join(f"**«share{k}»**" for k in shown))
        within, between = (square(name, excerpt.size) * excerpt.whole for name in ("S_W", "S_B"))
        more = " …" * (len(told.means) > _MOST_SHOWN)
        return {
            "start": Passage(
                "Fisher looks for the axes along which the «K:n» classes lie furthest apart, "
                "measured against their scatter.",
                [(_WITHIN, ""), (_BETWEEN, ""), (axes[0], "")],
            ),
            "means": Passage(
                "First, the mean of each class.",
                [("m_{k}", excerpt.names + " ".join(means) + more)],
            ),
            "scatter": Passage(
                "Next, each class's scatter about its mean. Summed, they are the scatter within.",
                [(_WITHIN, within)],
            ),
            "matrices": Passage(
                "The means' own scatter is that between the classes.", [(_BETWEEN, between)]
            ),
            "axes": Passage(
                "The axes are the eigenvectors of S_{W}^{−1}S_{B}. Their number is «axes:n»: at "
                "most K − 1, and at most one for each feature.",
                [axes, shares],
            ),
            "threshold": Passage(
                "Last, along those axes each point goes to the nearest mean, allowing for priors.",
                [axes, shares],
            ),
        }

    def working(self, moments: Moments, featured: Featured) -> tuple[ArrayLike, Slots]:
        stages = moments.after("detail.stage")
        slots: Slots = {"stage": [_STAGES.index(stage) for stage in stages]}
        told, case = self._told, np.where(stages == "threshold", 0, np.nan)
        for k, (mean, prior) in enumerate(zip(told.means, told.priors, strict=True)):
            midpoint = dot(moments.after("weights")[:, k], add(mean, mean_row(self.X))) / 2
            slots |= prefix_slots(k, {"case": case, "prior": prior, "midpoint": midpoint})
        return stages, slots

    def optimum_working(self, model: Model, objective: float) -> Slots:
        return {"stage": len(_STAGES) - 1}
