"""The arithmetic that the Update and Loss panels print is true to the digits shown."""

from urllib.parse import urlencode

import numpy as np
import pytest
from playwright.sync_api import expect

import core
from playground.data.shapes import clusters, generate
from tests.browser.arithmetic import assert_arithmetic, find_equations, read_text
from tests.core.problems import FORMULAS

ALGORITHMS = [
    {"algorithm": "perceptron", "rate": 0.3},
    {"algorithm": "pocket", "class_weight": "balanced"},
    {"algorithm": "perceptron", "ties": "fires", "multiclass": "ovr"},
    {"algorithm": "delta", "penalty": 0.1},
    {"algorithm": "logistic", "batch": 4, "penalty": 0.1, "class_weight": "balanced"},
    {"algorithm": "logistic", "multiclass": "ovr"},
    {"algorithm": "newton", "penalty": 0.01},
    {"algorithm": "svm", "C": 0.3},
    {"algorithm": "fisher", "class_weight": "balanced", "threshold": "midpoint"},
    {"algorithm": "fisher", "multiclass": "ovr"},
    *(
        {"algorithm": "descent", "loss": loss, "batch": batch, "rate": 0.1}
        for loss in core.LOSSES
        for batch in (1, "all")
    ),
]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("−0.2 − 0.1·1 = −0.2", [False]),
        ("−0.2 − 0.1·1 = −0.3", [True]),
        ("z = 1.2346·3 + (−2)·0.5 = 2.7037, so g = 0", [True]),
        ("1.2346·3 + (−2)·0.5 = 2.7045", [False]),
        ("[[1], [2]] + 0.5·(−1)·[[3], [4]] = [[−0.5], [0]]", [True]),
        ("[[1], [2]] + 0.5·(−1)·[[3], [4]] = [[−0.5], [0.001]]", [False]),
        ("−(+1) / (1 + e^(2)) = −0.1192", [True]),
        ("loss ½(1 − 0.9075)² = 0.00444", [False]),
        ("max(0, 1 − (−2)) = 3 and ln(1 + e^(−0)) = 0.69315", [True, True]),
        ("((3)/(4)) = 0.75: a mistake", [True]),
        ("x + 2 = 5, y z = 1, w₁ = 3", []),
    ],
)
def test_the_evaluator_tells_true_equations_from_false(text, expected):
    assert [equation.is_true for equation in find_equations(text)] == expected


def press_key(app, key):
    app.page.keyboard.press(key)
    return app.settle()


def check_update_panel(app, step):
    """Every equation is true, and each printed result is the line that `core` has at this step."""
    tabs = app.panel.get_by_role("group", name="Classes").get_by_role("button")
    equations = assert_arithmetic(app.panel, minimum_count=0)
    for k, tab in enumerate(tabs.all()):
        tab.click()
        equations += assert_arithmetic(app.panel, minimum_count=0)
        if app.panel.locator("[data-slot=b]").count():
            assert app.slot("b") == pytest.approx(step.bias[k], rel=1e-4)
    if np.ndim(step.bias) == 0 and app.panel.locator("[data-slot=b]").count():
        assert app.slot("b") == pytest.approx(step.bias, rel=1e-4)
    return len(equations)


@pytest.mark.parametrize("class_count", [2, 3])
@pytest.mark.parametrize("settings", ALGORITHMS, ids=urlencode)
def test_every_equation_in_the_update_panel_is_true(app, settings, class_count):
    shape = {"n": 11, "noise": 3, "gap": 0.5, "classes": class_count, "seed": 1}
    data = generate(clusters, **shape)
    run = core.train(data.X, data.labels, **settings)
    app.open(urlencode({"data": "classes", "every": 1} | shape | settings))
    equation_count = 0
    for key in ["ArrowRight"] * 6 + ["End"]:
        equation_count += check_update_panel(press_key(app, key), run[app.step])
    is_flat = settings.get("loss") == "zero_one" and settings["batch"] == "all"
    assert equation_count >= (2 if is_flat or settings["algorithm"] == "fisher" else 6)


@pytest.mark.parametrize(
    "query",
    [
        "data=and&algorithm=descent&loss=perceptron&batch=1&rate=0.1&every=1&step=12",
        "data=li_hang&algorithm=descent&loss=hinge&batch=1&rate=0.2&every=1&step=4",
        "data=moons&degree=2&algorithm=newton&penalty=0.1",
        "data=iris&more=all&negative=each&algorithm=logistic&batch=1&step=48",
        "data=classes&classes=5&algorithm=logistic&batch=1&step=100",
        "data=spam&algorithm=logistic",
        "data=overlap&algorithm=svm",
    ],
)
def test_the_arithmetic_holds_with_ties_maps_texts_and_more_classes(app, query):
    app.open(query)
    for _ in range(4):
        assert_arithmetic(press_key(app, "ArrowRight").panel, minimum_count=2)


@pytest.mark.parametrize("query", ["data=li_hang&step=3", "data=overlap&algorithm=delta&step=77"])
def test_every_equation_in_the_loss_panel_is_true(app, query):
    app.open(f"{query}&panel=loss")
    buttons = app.panel.get_by_role("group", name="Loss").get_by_role("button").all()
    for name, button in zip(core.LOSSES, buttons, strict=True):
        button.click()
        assert_arithmetic(app.settle().panel, minimum_count=2 if name == "zero_one" else 3)
        if name in FORMULAS:
            m, loss = app.slot("m"), FORMULAS[name]
            assert app.slot("slope") == pytest.approx((loss(m + 1e-6) - loss(m)) / 1e-6, rel=1e-3)


def test_the_loss_is_computed_and_not_interpolated(app):
    X, y = np.array([[3, 3], [4, 3], [1, 1]]), np.array([1, 1, -1])
    step = core.train(X, y, "delta")[2999]
    z = X[step.examples[0]] @ step.weights + step.bias
    app.open("data=li_hang&algorithm=delta&step=2999&panel=loss")
    assert app.slot("loss") == pytest.approx((1 - z) ** 2 / 2, rel=1e-4)


def test_the_two_scores_of_one_example_are_told_apart(app):
    expect(app.open("data=li_hang").press("Step", 2).panel).to_contain_text("7 before the update")
    expect(app.tab("Loss").panel).to_contain_text("scored 7 before this step. After it, z = 2·1")


def test_the_bias_of_smo_is_not_a_mean_over_no_points(app):
    text = read_text(app.open("data=overlap&algorithm=svm&step=1").panel)
    assert "mean" not in text
    assert "middle of KKT range" in text


def test_the_panel_says_when_weights_are_hidden(app):
    expect(app.open("data=moons&degree=2&step=1").panel).to_contain_text("Showing 3 of 5 weights")


def test_a_sum_that_cancels_is_printed_as_zero(app):
    app.open("data=blobs&algorithm=descent&loss=exponential&rate=10&step=1")
    assert (app.slot("slope_b"), app.slot("b")) == (0, 0)
    assert app.press("Step").slot("from_b") == 0


def test_the_optimum_of_many_classes_prints_every_line(app):
    data = generate(clusters, n=200, noise=1, gap=1, classes=4, seed=0)
    model = core.fit(data.X, data.labels, "logistic", penalty=0.01)
    app.open("data=classes&algorithm=logistic&penalty=0.01&step=optimum")
    printed = [[app.slot(f"class{k}_{name}") for name in ("w1", "w2", "b")] for k in range(4)]
    np.testing.assert_allclose(printed, np.c_[model.weights, model.bias], rtol=1e-4)
