"""The scikit-learn equivalent of a scene, where there is one."""

import math
from typing import NamedTuple

import numpy as np

from core import Sparse
from core.arrays import Matrix
from core.learners.class_fisher import class_fisher
from core.learners.descent import descent
from core.learners.fisher import fisher
from core.learners.perceptron import perceptron
from core.learners.smo import smo
from core.rows import dense, fits_dense
from playground.exports.calls import costs, literal
from playground.exports.equivalence import (
    fits_single_precision,
    has_independent_columns,
    has_same_steps,
    has_unique_hinge_bias,
)
from playground.exports.inputs import array
from playground.scene.scene import Scene

_SGD_LOSSES = {
    "squared": "squared_error",
    "log": "log_loss",
    "hinge": "hinge",
    "squared_hinge": "squared_hinge",
    "perceptron": "perceptron",
}
_MOST_REPLAYED = 20_000_000  # numbers in the examples of all the steps
_HARD = 1e10  # a C that stands for infinity


class Peer(NamedTuple):
    claim: str  # how its weights stand to the app's
    statements: list[str]  # which make `w` and `b` of `X` and `codes`


def peer(scene: Scene, step: int | None) -> Peer | None:
    """The very same steps if scikit-learn can take them, and otherwise the same optimum."""
    if isinstance(scene.X, Sparse) and not fits_dense(scene.X):
        return None
    found = (step and _same_steps(scene, step)) or _same_optimum(scene)
    if found and isinstance(scene.X, Sparse):
        return Peer(found.claim, ["X = X.dense()", *found.statements])
    return found


def _same_steps(scene: Scene, step: int) -> Peer | None:
    run, settings, schedule = scene.run, scene.run.settings, scene.run.schedule
    if run.scheme != "binary" or not schedule or schedule.batch > 1:
        return None
    if run.learner is perceptron and settings.ties == "mistake":
        kind, options = "Perceptron", ""
    elif run.learner is descent and settings.loss in _SGD_LOSSES:
        kind = "SGDClassifier"
        options = f"{_SGD_LOSSES[settings.loss]!r}, alpha={settings.penalty!r}, "
        options += "learning_rate='constant', "
    else:
        return None
    if step * scene.size > _MOST_REPLAYED or not has_same_steps(scene, step):
        return None
    w, b = settings.first_line(scene.size - 1)
    weights = "" if run.costs is None else f", sample_weight={costs(scene)}[rows]"
    statements = [
        f"from sklearn.linear_model import {kind}",
        "",
        f"model = {kind}({options}eta0={settings.rate!r}, shuffle=False)",
        f"model.coef_, model.intercept_ = {array(w[None])}, np.array([{b!r}])",
        f"schedule = {literal(schedule, [])}",
        "rows = [schedule.examples(number)[0] for number in range(1, STEP + 1)]",
        f"model.partial_fit(X[rows], codes[rows], classes=[0, 1]{weights})",
        "w, b = model.coef_[0], model.intercept_[0]",
    ]
    return Peer("The same steps on the same examples", statements)


def _same_optimum(scene: Scene) -> Peer | None:
    run = scene.run
    if not (chosen := _estimator(scene)) or not _has_same_optimum(scene):
        return None
    module, model = chosen
    weights = "" if run.costs is None else f", sample_weight={costs(scene)}"
    statements = [f"from sklearn.{module} import {model.partition('(')[0]}", ""]
    if run.scheme == "ovr":
        fits = f"{model}.fit(X, codes == k{weights})"
        statements += ["models = [", f"    {fits}", "    for k in range(len(CLASSES))", "]"]
        statements.append("w = np.array([np.ravel(model.coef_) for model in models])")
        statements.append("b = np.ravel([model.intercept_ for model in models])")
    else:
        statements += [f"model = {model}", f"model.fit(X, codes{weights})"]
        one = "w, b = np.ravel(model.coef_), np.ravel(model.intercept_)[0]"
        statements.append(one if run.scheme == "binary" else "w, b = model.coef_, model.intercept_")
    if run.learner in (fisher, class_fisher):
        return Peer("The best direction, though it may divide S_W by n and not n − K", statements)
    best = None if scene.deferred else scene.best
    if run.settings.loss == "hinge" and not (best and has_unique_hinge_bias(scene, best)):
        return Peer(
            "The optimum's weights. Where many biases are optimal, it may differ in b", statements
        )
    return Peer("The optimum, which it solves for directly", statements)


def _has_same_optimum(scene: Scene) -> bool:
    """Test that the optimum exists, has unique weights, and is one that the estimator reaches."""
    run, settings, X = scene.run, scene.run.settings, dense(scene.X)
    if settings.loss == "hinge":
        return _is_within_reach_of_svc(scene, X)
    if run.learner in (fisher, class_fisher):
        return has_independent_columns(X, scene.codes) and scene.solution[0] is not None
    if settings.penalty:
        return scene.deferred or scene.best is not None
    return has_independent_columns(X) and scene.solution[0] is not None


def _is_within_reach_of_svc(scene: Scene, X: Matrix) -> bool:
    run, settings = scene.run, scene.run.settings
    C = settings.C if run.learner is smo else 1 / (len(X) * settings.penalty)
    if not scene.deferred and scene.best is None:
        return False
    alpha = None if scene.deferred or scene.best is None else scene.best.alpha
    if alpha is None:  # judge by the bound α ≤ C
        return fits_single_precision(X, C * run.class_costs.max() * math.sqrt(len(X)))
    norm = float(np.linalg.norm(alpha, axis=-1).max())
    return norm < _HARD and fits_single_precision(X, norm)


def _estimator(scene: Scene) -> tuple[str, str] | None:
    """Its module and its constructor. scikit-learn sums the loss, so λ becomes C = 1/(nλ)."""
    run, settings = scene.run, scene.run.settings
    if not scene.story.has_optimum:
        return None
    if run.learner in (fisher, class_fisher):
        plain = settings.threshold == "priors" and run.costs is None
        return ("discriminant_analysis", "LinearDiscriminantAnalysis(tol=1e-10)") if plain else None
    summed = f"len(X) * {settings.penalty!r}"
    C = f"1 / ({summed})" if settings.penalty else "np.inf"
    if run.learner is smo:
        C = repr(settings.C if math.isfinite(settings.C) else _HARD)
    if settings.loss == "hinge" and C != "np.inf":
        return "svm", f"SVC(kernel='linear', C={C}, tol=1e-8)"
    if settings.loss == "log":
        return "linear_model", f"LogisticRegression(alpha={summed}, solver='newton-cg', tol=1e-10)"
    if settings.loss == "squared":
        return "linear_model", f"RidgeClassifier(alpha={summed}, solver='svd')"
    return None
