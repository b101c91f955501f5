"""What a lesson is made of, once its file has been read."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass

from playground.lessons.conditions import Condition, Reading
from playground.lessons.links import Link
from playground.lessons.prose import Prose


@dataclass(frozen=True)
class Option:
    """It is the right one if its condition holds or, with no condition, if the file says so."""

    text: Prose
    when: Condition | bool


@dataclass(frozen=True)
class Slide:
    """`show` takes the scene to its outcome: a prediction's answer, or one way to do the task."""

    number: int
    title: str
    scene: Link
    text: Prose
    tool: str
    controls: Mapping[str, Mapping[str, str]]  # for each setting, its values and their titles
    editable: tuple[str, ...]  # settings, or "step", whose live values a prediction is marked on
    ask: Prose
    choices: tuple[Option, ...]
    answer: Reading | None
    within: float | None
    goal: tuple[Condition, ...]
    hint: Prose
    show: Link
    explain: Prose
    claims: tuple[Condition, ...]

    @property
    def kind(self) -> str:
        kinds = {"choice": self.choices, "number": self.answer, "task": self.goal}
        return next((kind for kind, present in kinds.items() if present), "reading")

    @property
    def is_model_marked(self) -> bool:
        """Whether a prediction's answer is read from the model, rather than given in the file."""
        return bool(self.answer) or any(isinstance(it.when, Condition) for it in self.choices)

    @property
    def outcome(self) -> Link:
        return self.scene.changed(self.show)


@dataclass(frozen=True)
class Lesson:
    title: str
    summary: str
    group: str
    minutes: int
    cover: Link
    slides: tuple[Slide, ...]


@contextmanager
def blaming(key: str, slide: int | None = None) -> Iterator[None]:
    """Say where in the file a refusal belongs."""
    try:
        yield
    except ValueError as problem:
        where = f"Slide {slide}, “{key}”" if slide else f"The lesson's “{key}”"
        raise ValueError(f"{where}: {problem}") from None
