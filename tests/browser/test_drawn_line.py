"""The pictures and numbers of the plot and its panels describe the classifier that is drawn."""

import numpy as np
import pytest
from playwright.sync_api import expect
from sklearn.datasets import load_breast_cancer, load_digits
from sklearn.preprocessing import scale
from sklearn.svm import SVC

import core
from tests.browser.driver import shape

# The opaque pixels of a canvas that have the colour of a CSS variable.
COUNT_PIXELS = """(canvas, name) => {
  const probe = document.createElement("i");
  probe.style.color = `var(--${name})`;
  canvas.after(probe);
  const colour = getComputedStyle(probe).color.match(/\\d+/g).map(Number);
  probe.remove();
  const { data } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
  let count = 0;
  for (let offset = 0; offset < data.length; offset += 4)
    count += data[offset + 3] > 200 && colour.every((it, k) => Math.abs(it - data[offset + k]) < 6);
  return count;
}"""
GET_CLASS_COLOURS = """(player, count) => Array.from({ length: count }, (_, index) => {
  const probe = document.createElement("i");
  probe.style.color = `var(--class${index})`;
  player.append(probe);
  const colour = getComputedStyle(probe).color.match(/\\d+/g).map(Number);
  probe.remove();
  return colour;
})"""


def get_background_classes(app, positions, class_count):
    """Return the class whose colour the plot's background has at each position."""
    palette = np.array(app.player.evaluate(GET_CLASS_COLOURS, class_count))
    colours = app.colours(0, positions)
    assert (colours[:, 3] > 0).all()
    return np.linalg.norm(colours[:, None, :3] - palette, axis=2).argmin(axis=1)


def get_isolated(app, positions):
    """Return a mask of the positions that share no pixel, or adjacent pixel, with another."""
    pixels = app.in_plot(positions)
    distances = np.linalg.norm(pixels[:, None] - pixels, axis=2)
    return np.sort(distances, axis=1)[:, 1] > 1.5


@pytest.mark.parametrize("step", [300, "end"])
def test_each_digit_lies_in_the_colour_of_its_predicted_class(app, step):
    X, y = load_digits(return_X_y=True)
    X = scale(X)
    line = core.train(X, y, "perceptron")[-1 if step == "end" else step]
    predicted = (X @ line.weights.T + line.bias).argmax(axis=1)
    positions = X @ core.fit(X, y, "fisher").axes[:2].T
    app.open(f"data=digits&step={step}")
    assert app.readout("mistakes") == np.sum(predicted != y)
    isolated = get_isolated(app, positions)
    assert isolated.mean() > 0.7
    assert (get_background_classes(app, positions, 10) == predicted)[isolated].all()
    # No boundary of a slice is drawn: the top canvas holds no pixel in the line's colour.
    assert app.plot.locator("canvas").nth(2).evaluate(COUNT_PIXELS, "ink") == 0


@pytest.mark.parametrize("algorithm", ["perceptron", "logistic"])
def test_two_columns_of_many_are_coloured_by_prediction(app, algorithm):
    data = load_breast_cancer()
    X, y = scale(data.data), 1 - data.target
    line = core.train(X, y, algorithm)[200]
    z = X @ line.weights + line.bias
    app.open(f"data=cancer&more=all&algorithm={algorithm}&step=200&view=columns")
    columns = [list(data.feature_names).index(f"worst {it}") for it in ("radius", "concave points")]
    positions = data.data[:, columns]
    tested = get_isolated(app, positions) & (abs(z) > 0.5)  # a probability near ½ has no colour
    assert tested.sum() > 300
    assert (get_background_classes(app, positions[tested], 2) == (z > 0)[tested]).all()


def test_a_projection_that_determines_the_prediction_has_regions(app):
    app.open("data=wine&more=all&negative=each&algorithm=fisher&step=optimum")
    assert app.plot.locator("canvas").nth(2).evaluate(COUNT_PIXELS, "optimum") > 200


def assert_describes(app, X, y, model):
    """The plot draws `model`, and the equation and readouts are its own."""
    w, b = model.coef_[0], model.intercept_[0]
    z = X @ w + b
    np.testing.assert_allclose(app.line, [*w, b], rtol=2e-3)
    assert (app.colours(0, app.along(w, b)[::8])[:, 3] > 200).all()
    assert app.readout("mistakes") == np.sum(y * z <= 0)
    assert app.readout("margin") == pytest.approx((y * z).min() / np.linalg.norm(w), rel=2e-3)
    assert app.readout("loss") == pytest.approx(np.maximum(0, -y * z).mean(), rel=2e-3)


def test_comparisons_show_the_readouts_of_the_drawn_line(app):
    X, y = shape("overlap")
    default, weak = (SVC(kernel="linear", C=C, tol=1e-9).fit(X, y) for C in (1, 0.003))
    app.open("data=overlap&step=3&panel=compare")
    run_line = app.line
    for part in ("50 orders", "Support vectors", "Sweep"):
        assert_describes(app.press(part), X, y, default)
    app.panel.get_by_role("row").filter(has_text="0.003").first.click()
    assert_describes(app.until(sweep="0.003"), X, y, weak)
    assert_describes(app.reload(), X, y, weak)
    assert app.press("Race").line.tolist() == run_line.tolist()
    assert app.press("Sweep").tab("Update").line.tolist() == run_line.tolist()


def test_a_comparison_does_not_replace_the_manual_line(app):
    app.open("line=1,2,-3&panel=compare").press("Support vectors").press("Remove all the others")
    app.until(line="1,2,-3", support_only="1").reload()
    expect(app.button("Bring the others in again")).to_be_visible()
    assert app.press("Race").line.tolist() == [1, 2, -3]
    expect(app.panel.locator("tbody tr").first).to_contain_text("Your line")


def test_hovering_does_not_override_the_selected_sweep_row(app):
    app.open("panel=compare&part=sweep")
    app.panel.get_by_role("rowheader", name="100", exact=True).click()
    box = app.button("Use it").bounding_box()
    app.page.mouse.move(box["x"] + 9, box["y"] + 9, steps=40)
    app.press("Use it").until(algorithm="svm", C="100")


@pytest.mark.parametrize(
    ("query", "label", "parameter"),
    [
        ("panel=scores", "Threshold", "cut"),
        ("panel=compare&part=sweep", "Sweep", "sweep"),
        ("panel=dial", "Angle", "line"),
        ("panel=update", "Speed", "speed"),
    ],
)
def test_a_clicked_slider_keeps_the_arrow_keys(app, query, label, parameter):
    app.open(f"data=overlap&algorithm=logistic&step=optimum&{query}")
    slider = app.page.get_by_role("slider", name=label, exact=True)
    slider.click(position={"x": 0.7 * slider.bounding_box()["width"], "y": 8})
    before, value = app.settle().query, float(slider.input_value())
    app.page.keyboard.press("ArrowRight")
    after = app.settle().query
    assert float(slider.input_value()) > value
    assert {name for name in before | after if before.get(name) != after.get(name)} == {parameter}


def count_map_pixels(app, colour_name):
    return app.panel.locator(".map canvas").nth(1).evaluate(COUNT_PIXELS, colour_name)


@pytest.mark.parametrize("loss", ["squared", "squared_hinge"])
def test_weights_marks_the_optimum_and_draws_only_a_nonzero_gradient(app, loss):
    app.open(f"data=overlap&algorithm=descent&loss={loss}&step=2&panel=weights")
    assert count_map_pixels(app, "mistake") > 20
    assert count_map_pixels(app, "optimum") > 30
    expect(app.press("End").status).to_contain_text("Converged")
    assert count_map_pixels(app, "mistake") == 0
    assert count_map_pixels(app, "optimum") > 30


def test_the_weights_panel_survives_a_reload(app):
    app.open("data=iris&algorithm=logistic&step=3&panel=weights").press("Slice through this line")
    app.page.get_by_label("Loss shown").select_option("hinge")
    before = app.until(surface="hinge").panel.inner_text()
    assert "as at the chosen line" in before
    assert app.reload().panel.inner_text() == before
    expect(app.page.get_by_label("Loss shown")).to_have_value("hinge")

    app.open("data=classes&step=9&panel=weights").page.get_by_label("Whose weights").select_option(
        index=2
    )
    before = app.until(weights_class="2").panel.inner_text()
    assert app.reload().panel.inner_text() == before


def test_a_spoiled_case_is_described_only_while_its_settings_hold(app):
    app.open("panel=scores&part=spoil").press("Outlying").until(outliers="0.05")
    expect(app.reload().panel).to_contain_text("A few far points")
    app.page.get_by_label("Outliers").select_option("0")
    expect(app.until(outliers=None).panel).not_to_contain_text("A few far points")


def test_an_exercise_hides_the_readouts_of_a_line_that_it_does_not_draw(app):
    equation = app.page.locator("[data-readout=line]")
    app.open("algorithm=pocket&step=40&panel=exercises")
    expect(equation).to_be_hidden()
    app.tab("Update")
    expect(equation).to_be_visible()
    app.open("algorithm=perceptron&step=40&panel=exercises").assert_draws(app.line[:2], app.line[2])
