"""What an unbounded softmax loss shows about more than two classes."""

from collections.abc import Sequence

import numpy as np

from core.arrays import Indices, Mask, Matrix, Vector
from core.endings import Ending
from core.measures import class_scores, leads
from core.rows import Rows
from core.ties import add

_CONSEQUENCE = "so the weights grow without limit. A penalty gives a finite answer."


def describe_unbounded(
    X: Rows, codes: Indices, W: Matrix, b: Vector, class_names: Sequence[object]
) -> Ending:
    """Return an `unbounded` ending that claims only the separation that (W, b) exhibits."""
    z = class_scores(X, W, b)
    names = [f"“{name}”" for k, name in enumerate(class_names) if _separates(z, codes == k, k)]
    if (leads(z, codes) > 0).all():
        cause = f"the lines separate all {len(W)} classes"
    elif names:
        each = names[0] if len(names) == 1 else f"each of {', '.join(names[:-1])} and {names[-1]}"
        cause = f"a line separates {each} from the rest"
    else:
        cause = "the lines can widen some examples' leads over another class and narrow none"
    return Ending("unbounded", f"No finite optimum: {cause}, {_CONSEQUENCE}")


def _separates(z: Matrix, is_member: Mask, k: int) -> bool:
    """Test whether class k's lead over one rival, or over their mean, sets its examples apart."""
    gaps = z[k] - np.vstack([z, z.mean(axis=0)])
    return bool((add(gaps[:, is_member].min(axis=1), -gaps[:, ~is_member].max(axis=1)) > 0).any())
