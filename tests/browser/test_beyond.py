"""More than two classes, more than two features, feature maps and words."""

import numpy as np
import pytest
from playwright.sync_api import expect
from sklearn.datasets import load_digits
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import confusion_matrix

import core
from playground.data.shapes import clusters, generate
from tests.app.asking import KINDS
from tests.browser.driver import read, shape


def features(app):
    app.sidebar.get_by_test_id("stPopoverButton").first.click()
    return app.page.get_by_test_id("stPopoverBody")


def score_of(app, text):
    app.page.get_by_label("Your text").fill(text)
    app.settle()
    return read(app.page.get_by_test_id("verdict").inner_text().split(",")[0].split("=")[1])


@pytest.mark.parametrize("kind", KINDS)
def test_every_panel_and_view_opens(app, kind):
    app.open(KINDS[kind])
    for algorithm in ("perceptron", "logistic", "svm", "fisher"):  # one of each story
        app.page.evaluate(
            """async (algorithm) => {
                const load = await window.playground;
                (await load("player.js")).director.change({ algorithm }, 2);
            }""",
            algorithm,
        )
        assert app.until(algorithm=algorithm, step="2").step == 2
        for control in [
            *app.page.get_by_role("tab").all(),
            *app.page.get_by_role("group", name="View").get_by_role("button").all(),
        ]:
            control.dispatch_event("click")
            text = app.settle().player.inner_text()
            assert not any(word in text for word in ("NaN", "undefined", "could not answer"))
            assert len(app.panel.inner_text()) > 20
            expect(app.banner).to_be_hidden()


def test_a_panel_that_makes_no_sense_has_no_tab_and_a_link_to_it_says_why(app):
    app.open("data=classes&classes=5")
    expect(app.page.get_by_role("tab", name="Dial")).to_have_count(0)
    expect(app.open("data=classes&classes=5&panel=dial").panel).to_contain_text("needs two classes")


def test_the_regions_and_the_confusion_matrix_are_softmaxs(app):
    data = generate(clusters, n=200, noise=2, gap=1, classes=4, seed=0)
    model = LogisticRegression(alpha=2, tol=1e-10, max_iter=10**4).fit(data.X, data.labels)
    app.open("data=classes&noise=2&algorithm=logistic&penalty=0.01&step=optimum&panel=scores")
    cells = [read(text) for text in app.panel.locator("[data-count]").all_inner_texts()]
    assert cells == confusion_matrix(data.labels, model.predict(data.X)).ravel().tolist()
    places = np.random.default_rng(0).uniform(-3, 3, (300, 2))
    leads = np.diff(np.sort(model.decision_function(places))[:, -2:]).ravel()
    places = places[leads > 0.1]
    painted = {
        (k, *rgb) for k, rgb in zip(model.predict(places), app.colours(0, places), strict=True)
    }
    assert len(painted) == len({colour[1:] for colour in painted}) == 4


def test_the_perceptron_moves_the_true_class_and_its_rival(app):
    app.open("data=classes").press("Step", 3)
    data = generate(clusters, n=200, noise=1, gap=1, classes=4, seed=0)
    before, after = core.train(data.X, data.labels, "perceptron")[app.step - 1 : app.step + 1]
    for side, sign in ("own", 1), ("rival", -1):
        k = np.flatnonzero(after.bias - before.bias == sign).item()
        printed = [app.slot(f"{side}_to{part}") for part in ("1", "2", "_b")]
        np.testing.assert_allclose(printed, [*after.weights[k], after.bias[k]], rtol=1e-4)
    expect(app.panel.locator("[data-moved=true]")).to_have_count(2)


def test_iris_gives_the_axes_of_mass_lda(app):
    app.open("data=iris&more=all&negative=each&standardise=0&algorithm=fisher&step=end")
    printed = [
        abs(read(text))
        for text in app.panel.locator("[data-slot]:not([data-format=f])").all_inner_texts()
    ]
    for value in (0.8293776, 1.5344731, 2.2012117, 2.8104603, 0.9912, 0.0088):
        assert np.isclose(printed, value, atol=6e-5).any()
    assert app.readout("mistakes") == 3


@pytest.mark.parametrize("data", ["iris", "wine", "digits"])
def test_softmax_with_no_penalty_says_that_it_has_no_optimum(app, data):
    app.open(f"data={data}&more=all&negative=each&algorithm=logistic").press("Jump to the optimum")
    expect(app.status).to_contain_text("without limit")


def test_degree_six_gives_ngs_accuracy(app, course_file):
    app.open().upload(course_file("ex2data2.txt").read_bytes())
    file = app.until(data="file").query["file"]
    app.open(f"data=file&file={file}&standardise=0&degree=6&algorithm=logistic&penalty=1/118")
    assert app.press("Jump to the optimum").readout("accuracy") == 83.1


def test_learning_from_datas_errors_in_and_out(app, course_file):
    app.open("algorithm=delta&step=optimum").upload(course_file("LFD_in.dta").read_bytes())
    app.expect_points(35).upload(course_file("LFD_out.dta").read_bytes(), label="Add a test file")
    app.expect_points(285)
    file, test = app.query["file"], app.query["test"]
    maps = "x1_squared,x2_squared,product,abs_pair"
    app.open(f"data=file&file={file}&test={test}&maps={maps}&algorithm=delta&step=optimum")
    assert (app.readout("accuracy"), app.readout("test")) == (97.1, 91.6)


def test_a_feature_map_curves_the_boundary_where_the_score_is_zero(app):
    app.open("data=circles&algorithm=svm&step=optimum")
    assert app.readout("mistakes") > 50
    features(app).get_by_text("r²").click()
    app.until(maps="radius").page.keyboard.press("Escape")
    assert app.readout("mistakes") == 0
    X, y = shape("circles")
    model = core.fit(np.c_[X, (X**2).sum(axis=1)], y, "svm")
    centre = -model.weights[:2] / (2 * model.weights[2])
    radius = np.sqrt(centre @ centre - model.bias / model.weights[2])
    turns = np.linspace(0, 6, 30)
    ring = np.c_[np.cos(turns), np.sin(turns)]
    assert (app.colours(2, centre + radius * ring)[:, 3] > 200).all()
    assert (app.colours(2, centre + 0.5 * radius * ring)[:, 3] == 0).all()


def test_the_plane_in_3d_moves_with_the_playhead_and_turns_with_a_drag(app):
    def picture():
        return app.plot.screenshot()

    app.open("data=3d&algorithm=svm&step=3")
    first = picture()
    app.press("Step")
    assert picture() != first
    app.press("Back").page.mouse.move(0, 0)
    assert picture() == first
    app.drag((-1.3, 1.2), (-0.8, 1.2)).page.mouse.move(0, 0)
    assert picture() != first


def test_the_angle_to_a_digits_template(app):
    X, y = load_digits(return_X_y=True)
    w = core.train(X, y, "perceptron")[100].weights
    angles = np.degrees(np.arccos(w @ X[99] / np.linalg.norm(w, axis=1) / np.linalg.norm(X[99])))
    app.open("data=digits&standardise=0&step=100&panel=weights")
    expect(app.page.get_by_test_id("angles")).to_contain_text(
        f"“{angles.argmin()}”, at {angles.min():.1f}°"
    )


def test_the_words_page_gives_the_articles_scores_and_takes_new_weights(app):
    app.open().page.get_by_role("link", name="Words").click()
    app.until(data="votes")
    assert "/words?" in app.reload().page.url
    assert score_of(app, "Great, great, GREAT! Loved it, loved it.") == 3.6
    assert score_of(app, "terrible terrible boring boring boring") == -3.8
    assert score_of(app, "great terrible loved boring") == -0.2
    app.page.get_by_label("Weight of loved").fill("1.7")
    app.page.keyboard.press("Enter")
    expect(app.page.get_by_test_id("verdict")).to_contain_text("z = 0.8,")
    app.page.get_by_role("link", name="Playground").click()
    assert "/words" not in app.until(data="blobs").page.url


def test_pairs_get_right_what_single_words_get_wrong(app):
    app.open("data=reviews&algorithm=logistic&step=optimum")
    good, bad = "The music was not good.", "The music was not bad."
    assert score_of(app, good) > score_of(app, bad)
    features(app).get_by_text("Word pairs").click()
    app.until(pairs="1").page.keyboard.press("Escape")
    assert score_of(app, good) < 0 < score_of(app, bad)


def test_a_file_of_texts_trains(app, course_file):
    app.open("algorithm=logistic&penalty=0.001").upload(
        course_file("imdb_labelled.txt").read_bytes()
    )
    app.until(data="file").press("Jump to the optimum")
    assert app.readout("accuracy") > 95
    assert score_of(app, "A wonderful film") > 0 > score_of(app, "An awful, stupid film")


def test_texts_in_any_script_vote_and_stay_text(app):
    rows = "очень хороший фильм <b>да</b> и всё\tда\nочень плохой фильм совсем не то\tнет\n"
    app.open("step=end").upload(
        "".join(f"{row[:5]} слово{k} {row[5:]}\n" for k in range(9) for row in rows.splitlines())
    )
    app.until(data="file").press("End")
    assert score_of(app, "плохой") * score_of(app, "<img src=x> ХОРОШИЙ да и всё") < 0
    expect(app.plot.locator("img")).to_have_count(0)
