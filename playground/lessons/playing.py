"""A slide on the model: its text with the numbers in, a prediction marked, a task checked."""

import math
from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from playground.lessons.conditions import Condition, Context
from playground.lessons.differences import find_difference
from playground.lessons.lesson import Slide, blaming
from playground.lessons.links import Link
from playground.lessons.measures import Value
from playground.lessons.prose import Prose
from playground.lessons.sight import Studio
from playground.lessons.validation import validate_slide
from playground.settings.catalogue import FIELDS
from playground.settings.choices import Choices

_RELATIVE_TOLERANCE = 0.01
_ABSOLUTE_TOLERANCE = 0.005


class Playing:
    """The text and the question are about the opening scene; the rest is about the outcome."""

    def __init__(self, slide: Slide, studio: Studio | None = None) -> None:
        self.slide, self.studio = slide, studio or Studio()
        self.opening = Context(self.studio, slide.scene, slide.scene)
        self.outcome = replace(self.opening, here=slide.outcome)

    def card(self) -> dict[str, Any]:
        """Everything that the reader sees before answering."""
        slide = self.slide
        with blaming("scene", slide.number):
            self.studio.sight(slide.scene)
        return {
            "kind": slide.kind,
            "title": slide.title,
            "tool": slide.tool,
            "scene": slide.scene.snapshot(),
            "outcome": slide.outcome.snapshot(),
            "controls": [_control(name, values) for name, values in slide.controls.items()],
            "choices": [self._told("choices", it.text, self.opening) for it in slide.choices],
            "unit": slide.answer and slide.answer.measure.unit,
            "precision": _describe_precision(slide),
            "text": self._told("text", slide.text, self.opening),
            "ask": self._told("ask", slide.ask, self.opening),
            "hint": self._told("hint", slide.hint, self.opening),
        }

    def mark(self, guess: float | None, live: Link | None = None) -> dict[str, Any]:
        """Mark a choice's index, or a number in the unit that it was asked in. None just reveals.

        A guess is refused if `live`, the reader's scene, is not one that the question describes.
        """
        playing, difference = (self, "") if live is None else self._follow_edits(live)
        if difference and guess is not None and self.slide.is_model_marked:
            raise ValueError(f"This question needs {difference}. Restore the slide, then answer.")
        return playing._mark_guess(guess)

    def compare(self, live: Link, outcome: Link | None) -> str:
        """Say how `live` differs from a prediction's `outcome` or, with none, from the opening."""
        if outcome is None:
            difference = self._follow_edits(live)[1]
            return difference and f"This slide needs {difference}."
        difference = find_difference(self.studio, outcome, live, ())
        return difference and "The playground has changed since this answer."

    def check(self, live: Link) -> dict[str, Any]:
        """How far what is on show meets the goal. The explanation has the reader's own numbers."""
        if not self.studio.sight(live).scene.obstacle and self.studio.sight(live).at_end:
            # The player names the last step by its number, which would not be another run's end.
            live = replace(live, texts={**live.texts, "step": "end"})
        context = replace(self.opening, here=live)
        goals = [_gauge(condition, context) for condition in self.slide.goal]
        astray, reached = self._astray(live), all(goal["met"] for goal in goals)
        if reached and self.slide.show.texts.get("line") and not live.texts.get("line"):
            astray = astray or "That is the algorithm's line. This task wants one of your own."
        met = reached and not astray
        explain = self._explain_if_true(context) if met else []
        return {"met": met, "goals": goals, "astray": astray, "explain": explain}

    def rehearse(self) -> None:
        """Play the slide as a reader would, and refuse it if anything that it says is untrue."""
        slide = self.slide
        validate_slide(slide, self.opening, self.outcome)
        self.card()
        self._require_claims(self.outcome)
        if slide.kind == "task":
            with blaming("goal", slide.number):
                for goal in slide.goal:
                    _insist(goal, self.outcome, "is not met after “show”")
            if all(_gauge(goal, self.opening)["met"] for goal in slide.goal):
                raise ValueError(
                    f"Slide {slide.number}, “goal”: It is met before anything is done."
                )
            self._told("explain", slide.explain, self.outcome)
        elif slide.kind != "reading":
            self.mark(None)

    def _mark_guess(self, guess: float | None) -> dict[str, Any]:
        slide = self.slide
        if slide.answer is None:
            position = self._right_choice()
            verdict = {"right": guess == position, "choice": position}
        else:
            with blaming("answer", slide.number):
                if not math.isfinite(value := float(slide.answer.take(self.outcome))):
                    raise ValueError("It has no value in this scene.")
            unit = slide.answer.measure.unit
            asked = 100 * value if unit == "percent" else value
            usual = max(abs(asked) * _RELATIVE_TOLERANCE, _ABSOLUTE_TOLERANCE) * (unit != "count")
            within = usual if slide.within is None else slide.within
            right = guess is not None and abs(guess - asked) <= within + 1e-9
            verdict = {"right": right, **slide.answer.told(value)}
        explain = self._told("explain", slide.explain, self.outcome)
        return verdict | {"explain": explain, "outcome": slide.outcome.snapshot()}

    def _follow_edits(self, live: Link) -> tuple[Playing, str]:
        """Return this slide with the reader's values of what is editable, and "".

        If its question does not describe `live`, return it as written, and the difference.
        """
        slide, playing = self.slide, self
        if slide.editable:
            values = Choices.of(live.settings).texts(set(slide.editable) - {"step"})
            if "step" in slide.editable:
                values["step"] = live.texts.get("step") or "0"
            playing = Playing(replace(slide, scene=slide.scene.changed(Link(values))), self.studio)
            try:
                playing._require_claims(playing.outcome)
                playing._mark_guess(None)
            except ValueError:
                playing = self
        # The reader may well type the text that the question is about.
        ignored = {"say"} & slide.show.texts.keys()
        difference = find_difference(self.studio, playing.slide.scene, live, ignored)
        return (self if difference else playing), difference

    def _explain_if_true(self, context: Context) -> list[list[dict[str, Any]]] | None:
        """Return None for a solution of which a claim is false, or a reading has no value."""
        try:
            self._require_claims(context)
            return self.slide.explain.told(context)
        except ValueError:
            return None

    def _require_claims(self, context: Context) -> None:
        with blaming("claims", self.slide.number):
            for claim in self.slide.claims:
                _insist(claim, context, "does not hold")

    def _told(self, key: str, prose: Prose, context: Context) -> list[list[dict[str, Any]]]:
        with blaming(key, self.slide.number):
            return prose.told(context)

    def _right_choice(self) -> int:
        with blaming("choices", self.slide.number):
            whens = (option.when for option in self.slide.choices)
            right = [it if isinstance(it, bool) else it.holds(self.outcome) for it in whens]
            if sum(right) != 1:
                raise ValueError(f"Exactly one must be right, and on this scene {sum(right)} are.")
        return right.index(True)

    def _astray(self, live: Link) -> str:
        """A task counts only while everything that it does not hand to the reader stays put."""
        slide = self.slide
        free = {*slide.controls, *slide.show.settings, "say", "picks"}
        if slide.show.edits is not None:
            free.add("edits")
        if slide.tool == "line" or "line" in {**slide.scene.texts, **slide.show.texts}:
            free |= {"line", "step"}
        if "step" in slide.show.texts or slide.scene.texts.get("step") not in ("end", "optimum"):
            free.add("step")
        difference = find_difference(self.studio, slide.scene, live, free)
        return difference and f"This task needs {difference}."


def _describe_precision(slide: Slide) -> str:
    if slide.answer is None:
        return ""
    if slide.within:
        return f"Answer to within {slide.within:g}."
    if slide.within == 0 or slide.answer.measure.unit == "count":
        return "Answer exactly."
    return f"Answer to within {_RELATIVE_TOLERANCE:.0%}, or to two decimal places."


def _gauge(condition: Condition, context: Context) -> dict[str, Any]:
    """The reader may be anywhere, so a measure that has no value there is just not met."""
    sides: tuple[Value, Value]
    try:
        sides = condition.sides(context)
    except ValueError:
        sides = math.nan, math.nan
    now, wanted = map(condition.left.told, sides)
    gauge = {"label": condition.left.label, "sign": condition.sign, "now": now, "wanted": wanted}
    return gauge | {"met": condition.holds_for(*sides), "key": condition.left.text}


def _insist(condition: Condition, context: Context, otherwise: str) -> None:
    sides = condition.sides(context)
    if not condition.holds_for(*sides):
        left, right = (side if isinstance(side, str) else f"{side:.6g}" for side in sides)
        raise ValueError(f"“{condition.text}” {otherwise}: the sides are {left} and {right}.")


def _control(name: str, titles: Mapping[str, str]) -> dict[str, Any]:
    field = FIELDS[name]
    return {"name": name, "label": field.label, "help": field.help, "options": [*titles.items()]}
