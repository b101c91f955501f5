"""Invariant: the equation and the readouts equal `core`'s for the line that is drawn.

The expected values come from the page's URL and from the points and weights that its plot holds.
No readout that the server computed is used.
"""

import json
import re
from urllib.parse import parse_qsl

import numpy as np

import core
from core.learners.fisher import Criterion
from core.measures import measure, measure_classes
from playground.settings.choices import Choices
from tests.browser.driver import IDLE, read

# The most that rounding to the printed digits can change each readout: relative, absolute.
TOLERANCES = {
    "mistakes": (0, 0),
    "accuracy": (0, 0.0501),
    "test": (0, 0.0501),
    "loss": (6e-5, 1e-12),
    "margin": (6e-4, 1e-12),
    "to_go": (6e-3, 1e-7),
}
NUMBER = r"\d[\d.]*(?:e−?\d+)?"

# One synchronous read, so that all the values belong to the same picture.
GET_PICTURE = f"""() => {{
  if (!({IDLE})()) return false;
  const plot = document.querySelector("[data-testid=plot]");
  const readouts = [...document.querySelectorAll("[data-readout]")]
    .filter((it) => it.checkVisibility({{ visibilityProperty: true }}))
    .map((it) => [it.dataset.readout, it.textContent]);
  const picture = {{
    ...plot.getDrawing(), query: location.search.slice(1), readouts: Object.fromEntries(readouts),
  }};
  return JSON.stringify(picture, (_, it) => (ArrayBuffer.isView(it) ? [...it] : it));
}}"""
# For each pixel, whether the shading canvas or the line canvas is opaque there. A sketched
# answer on the line canvas is 55% opaque, and so is the margin's fill on the shading canvas.
GET_OPAQUE = """(plot, pixels) => pixels.map((pixel) => [0, 2].some((index) => {
  const canvas = plot.querySelectorAll("canvas")[index];
  const [x, y] = pixel.map((value) => (value * canvas.width) / canvas.clientWidth);
  return canvas.getContext("2d").getImageData(x, y, 1, 1).data[3] > (index ? 128 : 200);
}))"""


def find_readout_errors(app):
    """Return a list of violations, or None if the page has nothing that can be checked.

    That is so for texts and thinned data, whose weights or rows the page does not hold, for data
    that cannot be trained on, and for hidden readouts.
    """
    picture = json.loads(app.page.wait_for_function(GET_PICTURE).json_value())
    data, readouts = picture["data"], picture["readouts"]
    if "model" not in picture or len(picture["ids"]) < data["total"] or not readouts.get("line"):
        return None
    table = np.array(picture["model"], float).reshape(data["lines"], -1)
    w, b = (table[:, :-1], table[:, -1]) if data["lines"] > 1 else (table[0, :-1], table[0, -1])
    try:
        with np.errstate(all="ignore"):
            expected = compute_readouts(picture, w, b)
    except ValueError as error:
        return [f"core refuses the URL's settings for these points: {error}"]
    errors = [
        f"{name} reads {readouts[name]}, and core gives {value}"
        for name, value in expected.items()
        if name in readouts and not matches_text(readouts[name], value, *TOLERANCES[name])
    ]
    if data["simple"]:
        own_w = w / (data["spread"] or 1)
        own_b = b - own_w @ (data["centre"] or [0, 0])
        errors += find_equation_errors(readouts["line"], own_w, own_b)
        errors += find_drawing_errors(app, own_w, own_b)
    return errors


def compute_readouts(picture, w, b):
    data, choices = picture["data"], Choices.of(dict(parse_qsl(picture["query"])))
    codes, is_test = np.array(picture["k"]), np.array(picture["held"], bool)
    if len(data["features"]) > 2:
        all_X = np.reshape(picture["features"], (len(codes), -1))
    else:
        all_X = (np.c_[picture["x1"], picture["x2"]] - (data["centre"] or 0)) / (
            data["spread"] or 1
        )
    X, labels, algorithm = all_X[~is_test], codes[~is_test], choices["algorithm"]
    settings = get_settings(choices, len(data["classes"]))
    run = core.train(X, labels, algorithm, **settings)
    C = settings.get("C")
    rules = {
        "loss": core.LOSSES[run.settings.loss],
        "penalty": run.settings.penalty if C is None else 1 / (len(X) * C),
    }

    def evaluate(X, labels, w, b, costs=None):
        if data["lines"] > 1:
            return measure_classes(X, labels, w, b, scheme=run.scheme, costs=costs, **rules)
        return measure(X, 2.0 * labels - 1, w, b, ties=run.settings.ties, costs=costs, **rules)

    def get_objective(w, b):
        measures = evaluate(X, labels, w, b, run.costs)
        if data["lines"] == 1 and algorithm == "fisher":
            return get_fisher_criterion(run, w)
        if data["lines"] > 1 or C is None:
            return measures.loss
        if np.isfinite(C):
            return measures.loss * len(X) * C
        return 0.5 / measures.margin**2 if measures.margin > 0 else np.inf

    measures = evaluate(X, labels, w, b)
    expected = {
        "mistakes": measures.mistakes,
        "accuracy": 100 * measures.accuracy,
        "margin": measures.margin,
        "loss": get_objective(w, b),
    }
    if is_test.any():
        expected["test"] = 100 * evaluate(all_X[is_test], codes[is_test], w, b).accuracy
    if "to_go" in picture["readouts"]:
        optimum = core.fit(X, labels, algorithm, **settings)
        expected["to_go"] = abs(expected["loss"] - get_objective(optimum.weights, optimum.bias))
    return expected


def get_settings(choices, class_count):
    """Return the URL's algorithm settings as `core` takes them. `start` affects no readout."""
    settings = {name: choices[name] for name in choices.algorithm_names() if name != "start"}
    if (weight := settings["class_weight"]) != "balanced":
        settings["class_weight"] = (1, weight) if class_count == 2 and weight != 1 else None
    return settings


def get_fisher_criterion(run, w):
    return Criterion.of(run.problem.X, run.problem.y, run[0].detail.ridge)(w)


def matches_text(text, expected, relative, absolute):
    if text == "–" or np.isnan(expected):
        return text == "–" and bool(np.isnan(expected))
    if text == ">99.9%":
        return 99.9 < expected < 100
    return bool(np.isclose(read(text), expected, rtol=relative, atol=absolute))


def find_equation_errors(text, w, b):
    terms = re.fullmatch(rf"z = (−?{NUMBER}) .+ ([+−] {NUMBER}) .+ ([+−] {NUMBER})", text)
    printed = [read(term.replace(" ", "")) for term in terms.groups()] if terms else np.nan
    is_equal = np.allclose(printed, [*w, b], rtol=6e-5, atol=1e-12 * abs(w).max())
    return [] if is_equal else [f"The equation is {text}, for the line {w}, {b}"]


def find_drawing_errors(app, w, b):
    """The canvas must show the line w·x + b = 0, wherever it crosses the view."""
    if not w.any() or not app.plot.is_visible():
        return []
    with np.errstate(all="ignore"):
        pixels = app.in_plot(app.along(w, b)[::8])
    if len(pixels) < 5 or np.mean(app.plot.evaluate(GET_OPAQUE, pixels.tolist())) > 0.9:
        return []
    return [f"The readouts describe the line {w}, {b}, which is not drawn"]
