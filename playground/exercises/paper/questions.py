"""What the player asks about problems for paper. They do not depend on the scene's points."""

import re
from typing import Any

from playground.exercises.paper.catalogue import KINDS, LAST_SEED, make_problem, read_seed
from playground.exercises.paper.exact import written
from playground.scene.scene import Scene
from playground.stories import STORIES
from playground.stories.typeset import maths

MOST_ON_A_SHEET = 24
_WITHIN_A_FORMULA = re.compile(r" (?=[=≤]|z )|(?<=[=≤]) |(?<=\d,) ")  # spaces


def paper_kinds(scene: Scene) -> dict[str, Any]:
    """The kinds by their titles, and the one that suits the algorithm on show."""
    algorithm = scene.choices["algorithm"]
    return {
        "kinds": {kind: STORIES[kind].short_title for kind in KINDS},
        "suited": algorithm if algorithm in KINDS else next(iter(KINDS)),
        "lastSeed": LAST_SEED,
        "most": MOST_ON_A_SHEET,
    }


def paper_problem(_: Scene, *, kind: str, seed: str) -> dict[str, Any]:
    return _described(kind, read_seed(seed))


def paper_sheet(_: Scene, *, kinds: list[str], seed: str, count: int) -> dict[str, Any]:
    """`count` problems, taking the kinds in turn and numbered on from `seed`."""
    if not kinds:
        raise ValueError("Choose at least one kind of problem.")
    if count not in range(1, MOST_ON_A_SHEET + 1):
        raise ValueError(f"A sheet holds from 1 to {MOST_ON_A_SHEET} problems.")
    first = read_seed(seed)
    places = (divmod(k, len(kinds)) for k in range(count))
    return {"problems": [_described(kinds[k], (first + n - 1) % LAST_SEED + 1) for n, k in places]}


def mark_problem(_: Scene, *, kind: str, seed: str, answer: list[float]) -> dict[str, Any]:
    key = make_problem(kind, read_seed(seed)).key
    numbers = key.read(answer)
    return key.mark(numbers, tell=False)._asdict() | {"marks": key.marks(numbers)}


def _described(kind: str, seed: int) -> dict[str, Any]:
    problem = make_problem(kind, seed)
    return {
        "kind": kind,
        "seed": seed,
        "title": STORIES[kind].title,
        "task": _sentence(problem.task),
        "points": [[int(x.first), int(x.second), y] for x, y in problem.examples],
        "blanks": [{"name": name, "about": ""} for name in problem.key.names],
        "precision": problem.key.describe_precision(),
        "solution": [
            {"told": told.html() | {"sentence": _sentence(told.sentence)}, "place": place}
            for told, place in problem.solution
        ],
        "answer": [written(number) for number in problem.answer.numbers],
        "line": problem.answer.floats,
        "settings": problem.link,
        "edits": problem.edits,
    }


def _sentence(markup: str) -> str:
    return maths(_WITHIN_A_FORMULA.sub("\N{NO-BREAK SPACE}", markup))
