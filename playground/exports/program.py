"""The parts of a program that reproduces a scene's weights with nothing but NumPy."""

import textwrap
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Self

import numpy as np

from core import Sparse
from core.proofs.separability import decide_separability, separability
from core.rows import Shifted
from core.solvers.sparse_newton import SparseObjective
from core.solvers.sparse_softmax import SparseSoftmax
from core.solvers.sparse_svm import solve_sparse_svm
from playground.exports.calls import solving, stepping
from playground.exports.inputs import inputs
from playground.exports.peers import peer
from playground.exports.source import Name, excerpt, name_of
from playground.scene.scene import Scene
from playground.stories import STORIES

_MOST_PRINTED = 100  # weights of each line
_NO_PEER = "scikit-learn has no equivalent of this run."
_PREPARE = "The features that the algorithm sees, each row's class, and each column's name."
_TRAIN = "The weights and the bias. With more than two classes, each class has its own."
_REPORT = "Print each line."
_FOR_TEXTS = (Sparse, Shifted, SparseObjective, SparseSoftmax, solve_sparse_svm)


@dataclass(frozen=True)
class Program:
    """No part but `data` holds a name that a person chose, and there each is a string's `repr`."""

    title: str
    notes: list[str]
    imports: str
    algorithm: str  # as it stands in `file`
    file: str
    support: str
    data: str
    functions: str  # `prepare`, `train` and `report`, after `STEP`
    peer: str  # `with_scikit_learn`, if there is an equivalent
    claim: str

    @classmethod
    def of(cls, scene: Scene, step: int | None) -> Self:
        """For the weights after `step`; or with None, for the exact optimum."""
        scene.lines({} if step is None else {"step": step})  # refuses what does not exist
        given, call = inputs(scene), solving(scene) if step is None else stepping(scene)
        other = peer(scene, step)
        functions = [
            *[f"STEP = {step}"] * (step is not None),
            _function("prepare()", _PREPARE, [*given.preparation, "return X, codes, names"]),
            _function("train(X, codes)", _TRAIN, [*call.statements, "return w, b"]),
            _function("report(title, w, b, names)", _REPORT, _report(scene)),
        ]
        equivalent = ""
        if other:
            body = [*other.statements, "return w, b"]
            equivalent = _function("with_scikit_learn(X, codes)", f"{other.claim}.", body)
        caller = "\n".join([*functions, equivalent])
        found = excerpt([*call.needs, *given.needs], caller, _left_out(scene, step))
        algorithm = found.definitions.pop(call.needs[0])
        return cls(
            f"{STORIES[scene.choices['algorithm']].title}: "
            + ("the exact optimum" if step is None else f"the weights after step {step:,}"),
            _notes(scene),
            "\n".join(found.imports),
            algorithm,
            call.needs[0][0].replace(".", "/") + ".py",
            _joined(found.definitions.values()),
            given.data,
            "\n\n\n".join(functions),
            equivalent,
            f"{other.claim}." if other else _NO_PEER,
        )


def _function(signature: str, docstring: str, statements: list[str]) -> str:
    body = "\n".join([f'"""{docstring}"""', *statements])
    return f"def {signature}:\n{textwrap.indent(body, '    ')}"


def _report(scene: Scene) -> list[str]:
    many, wide = scene.points.lines > 1, len(scene.points.space.names) > _MOST_PRINTED
    lines = ["print(title)"]
    if scene.points.space.scaling:
        lines += ["w, b = Scaling(CENTRE, SPREAD).to_own_units(w, b)"]
    shown = f"np.argsort(-abs(w))[:{_MOST_PRINTED}]" if wide else "range(len(w))"
    one = [
        f"for j in {shown}:",
        '    print(f"{w[j]:18.10g}  {names[j]}")',
        'print(f"{b:18.10g}  bias")',
    ]
    if not many:
        return lines + one
    each = ['print(f"  class {name}")', *one]
    return [*lines, "for name, w, b in zip(CLASSES, w, b):", *(f"    {line}" for line in each)]


def _notes(scene: Scene) -> list[str]:
    points, notes = scene.points, []
    if tested := int(points.held.sum()):
        notes.append(f"The {tested:,} test points take no part in training, and are left out.")
    if points.space.scaling:
        notes.append("It trains on standardised columns, and prints the line in their own units.")
    if len(points.space.names) > _MOST_PRINTED:
        notes.append(f"It prints the {_MOST_PRINTED} largest weights of a line.")
    return notes


def _left_out(scene: Scene, step: int | None) -> dict[Name, str]:
    """The long branches that this run cannot take. A name that is tested for must still exist."""
    absent: dict[Name, str] = {}
    if not isinstance(scene.X, Sparse):
        absent |= dict.fromkeys(map(name_of, _FOR_TEXTS), "only sparse rows need it")
    if step is not None and np.isfinite(scene.run.settings.C):
        proofs = map(name_of, (separability, decide_separability))
        absent |= dict.fromkeys(proofs, "only a hard margin needs it")
    return {name: f'class {name[1]}:\n    """Left out: {why}."""' for name, why in absent.items()}


def _joined(definitions: Iterable[str]) -> str:
    """Two blank lines round a function or a class, and none between one-line constants."""
    text, spaced = "", False
    for definition in dict.fromkeys(definitions):
        text += "\n\n\n" if spaced or "\n" in definition else "\n"
        text, spaced = text + definition, "\n" in definition
    return text.strip()
