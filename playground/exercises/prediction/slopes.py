"""Questions on the perceptron and on gradient descent."""

from dataclasses import replace

from core.measures import scores
from playground.exercises.prediction.quiz import Quiz, Turn
from playground.exercises.prediction.slips import slips_of_the_move, slips_of_the_rule, slopes
from playground.stories.example import POINT
from playground.stories.slots import Slots
from playground.stories.story import LOSS_TITLES, Passage

MOST_BY_HAND = 5  # examples; of a larger batch, the mean slope is given


def perceptron_quiz(turn: Turn) -> Quiz:
    slots: Slots = {}
    fires = turn.story.settings.ties == "fires"
    tie = "z = 0 predicts +1" if fires else "z = 0 is a mistake"
    lines = [_line(turn, slots), *_example(turn, slots), ("settings", f"η = «rate», and {tie}")]
    whose = " Give the perceptron's own, not the pocket's." * bool(turn.story.moving)
    way = "A mistake adds η x to w and η to b if y = +1, and subtracts them if y = −1."
    slips = [*slips_of_the_move(turn, way), *slips_of_the_rule(turn)]
    return turn.line_quiz(Passage(f"{POINT}. {_ask(turn)}{whose}", lines), slots, slips)


def descent_quiz(turn: Turn) -> Quiz:
    slots: Slots = {"size": len(turn.rows)}
    working: list[tuple[str, str]] = []
    story, sentence = turn.story, "The step looks at «size:n» points."
    slips = [*slips_of_the_move(turn, "Descent steps against the slope, so it is subtracted.")]
    if len(turn.rows) == 1:
        sentence, hand = f"{POINT}.", _example(turn, slots)
        slips += slips_of_the_rule(turn)
    elif len(turn.rows) <= MOST_BY_HAND and story.excerpt.whole:
        hand = [_in_batch(turn, slots, k) for k in range(len(turn.rows))]
        working = _slope_of_each(turn, slots)
        slips += slips_of_the_rule(turn)
    else:
        sentence, hand = "The slope is already averaged over «size:n» points.", _mean(turn, slots)
    penalty = ", λ = «penalty»" * bool(story.penalty)
    settings = ("settings", f"η = «rate»{penalty}, {LOSS_TITLES[story.loss.name].lower()} loss")
    given = Passage(f"{sentence} {_ask(turn)}", [_line(turn, slots), *hand, settings])
    return replace(turn.line_quiz(given, slots, slips), working=working)


def _ask(turn: Turn) -> str:
    what = "w and b" if turn.story.excerpt.whole else "these three weights and b"
    return f"What are {what} after this step?"


def _line(turn: Turn, slots: Slots) -> tuple[str, str]:
    slots["from_b"] = turn.before[-1]
    w = turn.vector("from", slots, turn.before[:-1])
    return "now", f"{turn.story.excerpt.names}w = {w}, b = «from_b»"


def _about(turn: Turn, slots: Slots, k: int, tag: str) -> str:
    """The label of the k-th example in hand, and its class's weight."""
    story, row = turn.story, turn.rows[k]
    slots |= {f"row{tag}": story.rows[row], f"y{tag}": story.y[row]}
    slots[f"c{tag}"] = story.run.class_costs[story.codes[row]]
    return f"y = «y{tag}:+»" + f", c = «c{tag}»" * story.weighed


def _example(turn: Turn, slots: Slots) -> list[tuple[str, str]]:
    x = turn.vector("x", slots, turn.x[0])
    lines = [("in hand", f"{turn.story.excerpt.names}x = {x}, {_about(turn, slots, 0, '')}")]
    if not turn.story.excerpt.whole:
        slots |= {
            "dot": scores(turn.x[:1], turn.before[:-1], 0.0)[0],
            "width": turn.story.excerpt.width,
        }
        lines.append(("w·x", "«dot», over all «width:n» features"))
    return lines


def _in_batch(turn: Turn, slots: Slots, k: int) -> tuple[str, str]:
    slots |= {f"x{k}_{j}": value for j, value in enumerate(turn.x[k])}
    x = ", ".join(f"«x{k}_{j}»" for j in range(turn.x.shape[1]))
    return f"«row{k}:r»", f"x = ({x}), {_about(turn, slots, k, str(k))}"


def _slope_of_each(turn: Turn, slots: Slots) -> list[tuple[str, str]]:
    g = slopes(turn.story.loss, turn.story.y[turn.rows], turn.z) + 0.0
    for k in range(len(g)):
        slots |= {f"z_of{k}": turn.z[k], f"g_of{k}": g[k]}
    return [(f"«row{k}:r»", f"z = «z_of{k}», g = **«g_of{k}»**") for k in range(len(g))]


def _mean(turn: Turn, slots: Slots) -> list[tuple[str, str]]:
    _, working = turn.story.working(turn.moments, turn.featured)
    slots |= {name: value for name, value in working.items() if name.startswith("slope")}
    g, column = "c g" if turn.story.weighed else "g", turn.story.excerpt.column("slope")
    return [("slope", f"mean({g} x) = {column}, mean({g}) = «slope_b»")]
