"""Gradient descent, and its two named forms."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from core.losses import softmax
from playground.stories.example import POINT, example_slots, score_line
from playground.stories.moments import ClassMoments, Moments
from playground.stories.slots import Featured, Slots
from playground.stories.story import Passage, Story

# ℓ′(y z)·y, the slope of each loss with respect to the score: as a rule, and with numbers.
_MARGIN = "y z = «y:s»·«z:p» = «m», so g"
_SLOPES = {
    "zero_one": ("0", _MARGIN),
    "perceptron": ("−y if y z ≤ 0", _MARGIN),
    "squared": ("z − y", "«z» − «y:s»"),
    "log": ("−y / (1 + e^{y z})", "−«y:s» / (1 + e^{«m»})"),
    "hinge": ("−y if y z ≤ 1", _MARGIN),
    "squared_hinge": ("2(z − y) if y z < 1", _MARGIN),
    "exponential": ("−y e^{−y z}", "−«y:s»·e^{−«m:p»}"),
}
MAX_PRINTED_POWERS = 3
_FLAT = (
    "Nothing moves: a small change to the line leaves the count of mistakes as it was, so the "
    "0/1 loss has slope 0 and points nowhere."
)


class DescentStory(Story):
    title, short_title = "Gradient descent", "Descent"
    about = "Steps down the slope of any loss."
    pulled = f"{POINT} and scores «z» before the update, where its loss has slope «g»."
    definitions = "for each point, with z = w·x + b"

    @property
    def batch(self) -> int:
        assert self.run.schedule is not None
        return self.run.schedule.batch

    def cases(self) -> dict[str, Passage]:
        lines = self._single() if self.batch == 1 else self._averaged()
        whole = self.batch == len(self.y)
        who = "all «n:n» points" if whole else f"a batch of up to {self.batch:,} points"
        who = "one point" if self.batch == 1 else who
        moved = f"The slope is averaged over {who}, and the line takes one step against it."
        still = f"The slope over {who} is 0, so nothing changes."
        if self.batch == 1:
            moved = self.pulled
            still = f"{POINT} and scores «z». Its loss is flat there, so nothing changes."
        start = f"starts at w = {self.excerpt.names}{self.excerpt.column('w')}, b = «b»"
        notes = [start, *[""] * (len(lines) - 3), "with η = «rate»", ""]
        return {
            "start": Passage(
                f"Each step measures the slope of the loss on {who}, and moves against it.",
                [(rule, note) for (rule, _), note in zip(lines, notes, strict=True)],
            ),
            "moved": Passage(moved, lines),
            "still": Passage(_FLAT if self.loss.name == "zero_one" else still, lines),
            "shrunk": Passage("The slope of the loss is 0, so only the penalty moves w.", lines),
            "negligible": Passage("The step comes to less than the last digit of w and b.", lines),
        }

    def _decay(self) -> tuple[str, str]:
        """The penalty's share of the update, as a rule and with numbers."""
        return (
            (" − η λ w", f" − «rate»·«penalty»·{self.excerpt.column('from')}")
            if self.penalty
            else ("", "")
        )

    def _get_slope_rows(self) -> list[tuple[str, str]]:
        """Return the rows that lead from z to g. The last one's rule defines g."""
        rule, numbers = _SLOPES[self.loss.name]
        return [(f"g = {rule}", f"{numbers} = **«g»**")]

    def _single(self) -> list[tuple[str, str]]:
        decay, decayed = self._decay()
        eta, rate = self.stride
        column, names = self.excerpt.column, self.excerpt.names
        step = f"{names}{column('from')} − {rate}·«g:p»·{column('x')}{decayed} = **{column('w')}**"
        return [
            score_line(self),
            *self._get_slope_rows(),
            (f"w ← w − {eta} g x{decay}", step),
            (f"b ← b − {eta} g", f"«from_b» − {rate}·«g:p» = **«b»**"),
        ]

    def _averaged(self) -> list[tuple[str, str]]:
        (decay, decayed), g = self._decay(), "c g" if self.weighed else "g"
        column, names = self.excerpt.column, self.excerpt.names
        step = f"{names}{column('from')} − «rate»·{column('slope')}{decayed} = **{column('w')}**"
        return [
            (self._get_slope_rows()[-1][0], self.definitions),
            (f"mean({g} x), mean({g})", f"{column('slope')}, «slope_b»"),
            (f"w ← w − η mean({g} x){decay}", step),
            (f"b ← b − η mean({g})", "«from_b» − «rate»·«slope_b:p» = **«b»**"),
        ]

    def featured(self, moments: Moments) -> Featured:
        """A step on the whole set nudges every weight, so the largest say more than the moves."""
        if self.steps_per_pass > 1:
            return super().featured(moments)
        return self.choose_features(moments.after("weights"))

    def working(self, moments: Moments, featured: Featured) -> tuple[ArrayLike, Slots]:
        if self.batch == 1:
            slots = example_slots(self, moments, featured) | {"g": moments.slopes}
            is_flat = moments.slopes == 0
        else:
            dw, db = moments.gradients
            slots = featured.entries("from", moments.before("weights"))
            slots |= featured.entries("slope", dw) | {
                "from_b": moments.before("bias"),
                "slope_b": db,
            }
            is_flat = ~dw.any(axis=1) & (db == 0)
        slots["is_flat"] = is_flat
        tests = [moments.steps == 0, moments.changed & is_flat, moments.changed, is_flat]
        return np.select(tests, ["start", "shrunk", "moved", "still"], "negligible"), slots

    def explains_no_update(self, slots: Slots) -> Any:
        return slots["is_flat"] & (not self.penalty)


class SoftmaxLineStory(DescentStory):
    """One class's line under softmax: the same step, with g from the class's probability."""

    definitions = "for each point, with p = e^{z} / Σ e^{z}"

    def _get_slope_rows(self) -> list[tuple[str, str]]:
        classes = range(len(self.run.classes))
        probability = "e^{«z» − «log_total:p»} = **«p»**, as ln Σ e^{z} is «log_total»"
        if len(classes) <= MAX_PRINTED_POWERS:
            powers = " + ".join(f"e^{{«class{k}_z»}}" for k in classes)
            probability = f"⟨e^{{«z»}} | {powers}⟩ = **«p»**"
        return [("p = e^{z} / Σ e^{z}", probability), ("g = p − t", "«p» − «target» = **«g»**")]

    def working(self, moments: Moments, featured: Featured) -> tuple[ArrayLike, Slots]:
        assert isinstance(moments, ClassMoments)
        names, slots = super().working(moments, featured)
        if self.batch == 1:
            z = moments.whole.score_examples()
            slots |= {"p": softmax(z)[:, moments.k], "target": slots["y"] > 0}
            slots["log_total"] = np.logaddexp.reduce(z, axis=1)
        return names, slots


class DeltaStory(DescentStory):
    title, short_title = "Delta rule (Adaline)", "Delta rule"
    about = "Descends the squared loss ½(y − z)², pulling every score toward ±1."
    pulled = f"{POINT}, so its target is «y:+». It scores «z» before the update."


class LogisticStory(DescentStory):
    title, short_title = "Logistic regression", "Logistic"
    about = "Descends the log loss ln(1 + e⁻ᵐ), reading each score as log-odds."
