import re

import numpy as np
import pytest
from playwright.sync_api import expect
from scipy.special import expit
from sklearn import metrics
from sklearn.decomposition import PCA
from sklearn.linear_model import LogisticRegression
from sklearn.svm import SVC

import core
from core.splits import folds, held_out
from tests.browser.driver import read, shape


def figure(app, selector):
    return read(app.panel.locator(selector).first.inner_text().strip("°✓■ "))


def counts(app):
    return [[figure(app, f"[data-count='{i} {j}']") for j in (0, 1)] for i in (0, 1)]


def test_loss_follows_the_example_in_hand_and_the_pointer(app):
    X, y = shape("overlap", n=20)
    step = core.train(X, y, "logistic", batch=1, rate=0.5)[7]
    z = X @ step.weights + step.bias
    app.open("data=overlap&n=20&algorithm=logistic&batch=1&rate=0.5&step=7&panel=loss")
    caption = app.panel.locator(".neuron figcaption")
    expect(caption).to_contain_text("Point 7 ")
    for name, output in [("Sigmoid", expit(z[6])), ("ReLU", max(z[6], 0))]:
        assert read(
            app.press(name).panel.locator(".neuron figcaption").inner_text().split(": ")[1][:-1]
        ) == pytest.approx(output, abs=1e-3)
    app.press("Hinge").page.mouse.move(*app.on_page(X[2]))
    expect(caption).to_contain_text("Point 3 ")
    m = y[2] * z[2]
    printed = [app.slot(name) for name in ("m", "loss", "slope")]
    np.testing.assert_allclose(printed, [m, max(0, 1 - m), -1 * (m <= 1)], rtol=1e-4)


def test_weights_shows_true_heights_and_starts_where_it_is_clicked(app):
    X, y = shape("overlap")
    step, best = core.train(X, y, "logistic")[4], core.fit(X, y, "logistic")
    z = X @ step.weights + step.bias
    app.open("data=overlap&algorithm=logistic&step=4&panel=weights")
    assert figure(app, "[data-height=smooth]") == pytest.approx(
        metrics.log_loss(y, expit(z)), rel=1e-3
    )
    assert figure(app, "[data-height=zero_one]") == np.mean(y * z <= 0)
    expect(app.panel).to_contain_text(f"The slice has b = {best.bias:.3g}".replace("-", "−"))
    app.panel.locator(".map").first.click(position={"x": 60, "y": 40})
    expect(app.button("From zero")).to_be_visible()
    w1, w2, b = app.settle().line
    assert (app.step, w1 < 0 < w2) == (0, True)
    assert b == pytest.approx(best.bias, rel=1e-3)


def test_the_dial_reads_fishers_criterion_at_each_snap(app):
    X, y = shape("tilted")
    gap = X[y > 0].mean(axis=0) - X[y < 0].mean(axis=0)
    within = sum(np.cov(X[y == sign].T) * 99 for sign in (-1, 1))
    fisher = np.linalg.solve(within, gap)
    snaps = {
        "Means": gap,
        "First component": PCA().fit(X).components_[0],
        "Fisher": fisher,
        "Least squares": fisher,
    }
    app.open("data=tilted&panel=dial")
    for name, w in snaps.items():
        app.press(name)
        assert abs(app.line[:2] @ w) == pytest.approx(np.linalg.norm(w), rel=1e-4)
        assert figure(app, "[data-dial=criterion]") == pytest.approx(
            (w @ gap) ** 2 / (w @ within @ w), rel=1e-3
        )
    assert app.slot("peak") == pytest.approx(gap @ fisher, rel=1e-4)
    app.page.get_by_label("Angle").fill("90")
    assert figure(app.settle(), "[data-dial=gap]") == pytest.approx(gap[1], rel=1e-3)


def test_scores_on_a_split_with_class_weights_are_scikit_learns(app):
    X, y = shape("overlap", balance=0.2)
    test = held_out((y > 0).astype(int), 0.3, 0)
    model = LogisticRegression(alpha=0, class_weight="balanced", tol=1e-10).fit(X[~test], y[~test])
    app.open("data=overlap&balance=0.2&algorithm=logistic&step=optimum&panel=scores")
    app.page.get_by_label("Test share").select_option("0.3")
    app.until(holdout="0.3").page.get_by_label("Class weight").select_option("balanced")
    truth, guess, z = y[test], model.predict(X[test]), model.decision_function(X[test])
    assert (
        counts(app.until(class_weight="balanced"))
        == metrics.confusion_matrix(truth, guess).tolist()
    )
    known = {
        "test f1": metrics.f1_score(truth, guess),
        "test balanced_accuracy": metrics.balanced_accuracy_score(truth, guess),
        "test auc": metrics.roc_auc_score(truth, z),
        "test average_precision": metrics.average_precision_score(truth, z),
        "majority accuracy": 0.8,
    }
    for name, value in known.items():
        assert figure(app, f"[data-score='{name}']") == pytest.approx(value, abs=1e-4)
    app.page.get_by_label("The threshold's score").fill("1.5")
    app.page.keyboard.press("Enter")
    np.testing.assert_allclose(
        app.settle().line, [*model.coef_[0], model.intercept_[0] - 1.5], rtol=1e-3
    )
    app.assert_draws(model.coef_[0], model.intercept_[0] - 1.5)


def test_islrs_confusion_matrices_can_be_reached(app, course_file):
    app.open("algorithm=fisher&step=optimum&panel=scores").upload(
        course_file("ISLR_Default.csv").read_bytes()
    )
    app.until(data="file").choose("Up", "student = Yes")
    expect(app.page.locator("[data-readout=line]")).to_contain_text("student")
    assert counts(app.settle()) == [[9644, 23], [252, 81]]
    assert figure(app, "[data-score='training auc']") == 0.9496
    app.page.get_by_label("The threshold's probability").fill("0.2")
    app.page.keyboard.press("Enter")
    expect(app.player).to_have_attribute("data-shown", "hand")
    assert counts(app.settle()) == [[9432, 235], [138, 195]]


def test_cross_validation_is_scikit_learns_on_the_same_folds(app):
    X, y = shape("overlap")
    fold = folds((y > 0).astype(int), 5, 0)
    fits = [SVC(kernel="linear", tol=1e-9).fit(X[fold != k], y[fold != k]) for k in range(5)]
    expected = np.mean([fit.score(X[fold == k], y[fold == k]) for k, fit in enumerate(fits)])
    app.open("data=overlap&algorithm=svm&panel=scores").press("Cross-validate")
    assert figure(app, "[data-score='folds accuracy']") == pytest.approx(expected)


def test_each_spoilt_case_shows_what_it_claims(app):
    def errors(case, **settings):
        app.press(case).until(**settings)
        rows = (row.inner_text() for row in app.panel.locator("tbody tr").all())
        return {
            row.split("\t")[0]: [float(it) for it in re.findall(r"([\d.]+)%", row)] for row in rows
        }

    app.open("panel=scores").press("Spoil the data")
    rare = errors("999 to 1", balance="0.001")
    assert rare["everyone"][1] < 0.2
    assert rare["class +"][1] > 50
    spurious = errors("Spurious", extra="spurious")["everyone"]
    assert spurious[1] > 25 > 3 > spurious[0]
    unseen = errors("Unseen", unseen="0.5")
    assert unseen["unseen part"][-1] > 1.5 * unseen["seen part"][1]
    wrong = errors("Mislabelled", flip="0.25")["everyone"]
    assert wrong[0] > wrong[1] + 10
    swung = errors("Outlying", outliers="0.05")["everyone"][1]
    app.page.get_by_label("Outliers").select_option("0")
    app.until(outliers=None)
    assert swung > 100 - app.readout("test") + 3


def test_a_class_of_one_row_cannot_be_split(app):
    app.open("data=li_hang&panel=scores").page.get_by_label("Test share").select_option("0.3")
    expect(app.banner).to_contain_text("Class “−” of column “class” has only one row")
    expect(app.page.get_by_label("Test share")).to_have_value("0")


def test_rivals_race_update_for_update_and_a_pin_stays(app):
    X, y = shape("overlap")
    app.open("data=overlap&algorithm=logistic&step=5&panel=compare")

    def row(name):
        cells = app.panel.get_by_role("row").filter(has_text=name).first.locator("[data-figure]")
        return [read(text.strip("✓■ ")) for text in cells.all_inner_texts()]

    run = core.train(X, y, "perceptron")
    run.record(updates=5)
    z = X @ run.weights[5] + run.biases[5]
    margin = (y * z).min() / np.linalg.norm(run.weights[5])
    known = [np.logaddexp(0, -y * z).mean(), margin, 100 * np.mean((z > 0) == (y > 0)), 5]
    np.testing.assert_allclose(row("Perceptron"), known, rtol=5e-3)
    pinned = row("Logistic")
    app.press("Pin this line").press("End")
    assert row("SVM")[3] == len(core.train(X, y, "svm")) - 1
    app.nudge("Penalty λ")
    app.until(penalty="0.0001")
    assert row("pinned") == pinned


def test_orders_sweep_and_support_vectors(app):
    X, y = shape("blobs")
    hard, soft = (SVC(kernel="linear", C=C, tol=1e-9).fit(X, y) for C in (1e6, 1))
    app.open("algorithm=svm&panel=compare").press("50 orders")
    least, most, svm = map(
        float, re.findall(r"\d\.\d+", app.page.get_by_test_id("margins").inner_text())
    )
    assert 0 < least < most <= svm == pytest.approx(1 / np.linalg.norm(hard.coef_), rel=5e-3)
    lit = app.press("Sweep").panel.locator("tr.lit > *").all_inner_texts()
    np.testing.assert_allclose(
        [*map(read, lit)], [1, 2 / np.linalg.norm(soft.coef_), len(soft.support_), 100], rtol=1e-3
    )
    other = X[np.setdiff1d(range(200), soft.support_)[:20]]
    assert (app.press("Support vectors").colours(1, other)[:, 3] == 255).all()
    assert np.median(app.press("Remove all the others").colours(1, other)[:, 3]) == 0
    whole, alone = (
        row.locator("td").all_inner_texts() for row in app.panel.locator("tbody tr").all()
    )
    assert whole == alone
    np.testing.assert_allclose([*map(read, alone)], [*soft.coef_[0], *soft.intercept_], rtol=1e-4)
