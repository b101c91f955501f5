import base64
import io
import re
import subprocess
import sys
from xml.etree import ElementTree

import numpy as np
import pytest
from PIL import Image
from playwright.sync_api import expect

from tests.browser.driver import shape
from tests.exports.scenes import CLASSES, FEATURES, awkward_file

SVG = "{http://www.w3.org/2000/svg}"
RENDER = """async (url) => {
  const image = Object.assign(new Image(), { src: url });
  await image.decode();
  const canvas = document.createElement("canvas");
  Object.assign(canvas, { width: 2 * image.width, height: 2 * image.height });
  canvas.getContext("2d").drawImage(image, 0, 0, canvas.width, canvas.height);
  return canvas.toDataURL();
}"""


def saved(app, label):
    with app.page.expect_download(timeout=90_000) as download:
        app.page.get_by_role("dialog").get_by_role("button", name=label, exact=True).click()
    return download.value.path().read_bytes()


def news(app, title):
    return app.page.get_by_role("region", name=title, exact=True).get_by_role("status")


def texts(svg):
    return [text.text for text in ElementTree.fromstring(svg).iter(f"{SVG}text")]


def rendered(app, svg):
    url = app.page.evaluate(RENDER, f"data:image/svg+xml;base64,{base64.b64encode(svg).decode()}")
    return Image.open(io.BytesIO(base64.b64decode(url.split(",")[1])))


def difference(first, second):
    """The largest difference of any channel, over patches a few pixels wide."""
    size = first.width // 12, first.height // 12
    small = [np.array(it.convert("RGB").resize(size, Image.BOX), int) for it in (first, second)]
    return abs(small[0] - small[1]).max()


@pytest.mark.parametrize(
    ("query", "bitmaps"),
    [
        ("data=overlap&algorithm=svm&step=40&holdout=0.2", 0),
        ("data=classes&classes=5&degree=2&algorithm=logistic&step=30", 0),
        ("data=circles&maps=radius&algorithm=logistic&step=30", 1),
        ("data=3d&step=50", 0),
        ("data=cancer&more=all&algorithm=logistic&step=5", 0),
        ("data=overlap&n=5000&algorithm=fisher&step=end", 1),
    ],
)
def test_the_svg_is_vectors_and_looks_like_the_png(app, query, bitmaps):
    app.open(query).press("Export")
    svg, png = saved(app, "SVG"), Image.open(io.BytesIO(saved(app, "PNG")))
    assert len(list(ElementTree.fromstring(svg).iter(f"{SVG}image"))) == bitmaps
    assert "mistake" in texts(svg)
    assert any(text.startswith(f"Step {app.step}") for text in texts(svg))
    assert png.width >= 2400
    assert difference(rendered(app, svg), png) < 40


def test_the_figure_has_each_point_and_the_line_where_the_screen_does(app):
    app.open("data=overlap&n=40&algorithm=logistic&step=20")
    app.page.mouse.move(*app.on_page([0, 0]))
    app.page.mouse.wheel(0, 200)
    app.settle().press("Export")
    root, (X, _) = ElementTree.fromstring(saved(app, "SVG")), shape("overlap", 40)
    marks = [[float(use.get(name)) for name in "xy"] for use in root.iter(f"{SVG}use")]
    np.testing.assert_allclose(marks[:40], app.in_plot(X), atol=0.01)
    assert len(marks) == 40 + app.readout("mistakes")
    (line,) = (path for path in root.iter(f"{SVG}path") if path.get("stroke-width") == "2.6")
    start, end = np.array(re.findall(r"[-\d.]+", line.get("d")), float).reshape(2, 2)
    across = (end - start)[::-1] * [1, -1] / np.linalg.norm(end - start)
    on_line = app.in_plot(app.along(app.line[:2], app.line[2]))
    assert abs((on_line - start) @ across).max() < 0.1


def test_names_stay_text_in_the_svg(app):
    app.open("algorithm=fisher&step=end").upload(awkward_file())
    app.expect_points(24).press("Export")
    svg = saved(app, "SVG")
    assert {*CLASSES, *FEATURES} <= set(texts(svg))
    assert not list(ElementTree.fromstring(svg).iter(f"{SVG}b"))


def test_the_gif_has_a_frame_for_each_update_and_leaves_the_player_alone(app):
    app.open("data=li_hang&step=3").press("Export")
    gif = Image.open(io.BytesIO(saved(app, "GIF")))
    assert (gif.format, gif.n_frames, app.step) == ("GIF", 9, 3)
    first = gif.convert("RGB")
    gif.seek(8)
    assert difference(first, gif) > 100
    expect(news(app, "Animation")).to_contain_text("Sent perceptron_li_hang.gif")


@pytest.mark.parametrize(
    "query",
    ["data=votes&view=scores&algorithm=newton", "data=circles&degree=2&algorithm=newton&epochs=2"],
)
def test_the_gif_waits_for_what_the_server_works_out(app, query):
    app.open(query).press("Export")
    gif = Image.open(io.BytesIO(saved(app, "GIF")))
    gif.seek(gif.n_frames - 1)
    red, _, blue = np.array(gif.convert("RGB"), int).T
    assert min((red - blue > 5).mean(), (blue - red > 5).mean()) > 0.04  # both sides are tinted


def test_a_gif_shows_its_progress_and_can_be_abandoned(app):
    downloads = []
    app.page.on("download", lambda download: downloads.append(download.suggested_filename))
    app.open("data=overlap").press("Export").button("GIF").click()
    expect(app.page.get_by_role("progressbar", name="Frames drawn")).to_have_attribute(
        "value", re.compile("[1-9]")
    )
    app.page.get_by_role("dialog").get_by_role("button", name="Stop").press("Enter")
    expect(news(app, "Animation")).to_have_text("Stopped. Nothing was saved.")
    expect(app.button("GIF")).to_be_focused()
    saved(app, "Markdown")
    assert downloads == ["perceptron_overlap.md"]


def test_tables_follow_the_choice_of_rows_and_can_be_copied(visitor):
    app = visitor(permissions=["clipboard-read", "clipboard-write"])
    app.open("data=li_hang").press("Export")
    assert len(saved(app, "CSV").splitlines()) == 1 + 8
    app.press("Every example")
    assert len(saved(app, "CSV").splitlines()) == 1 + 19
    latex = saved(app, "LaTeX").decode()
    app.press("Copy its text")
    expect(app.button("Copied")).to_be_visible()
    assert app.page.evaluate("navigator.clipboard.readText()").splitlines() == latex.splitlines()


@pytest.mark.parametrize("step", ["7", "optimum"])
def test_the_script_prints_the_equation_on_the_screen(app, step, tmp_path):
    app.open(f"data=penguins&algorithm=svm&step={step}").press("Export")
    (tmp_path / "run.py").write_bytes(saved(app, "Script"))
    lines = subprocess.check_output([sys.executable, "-I", tmp_path / "run.py"]).splitlines()
    np.testing.assert_allclose([float(line[:18]) for line in lines[1:4]], app.line, rtol=1e-4)


def test_what_cannot_be_exported_says_why(app):
    app.open("data=votes").press("Export").press("SVG")
    expect(news(app, "Figure")).to_contain_text("has no figure")
    app.press("Show the Scores view")
    assert "z / ‖w‖" in texts(saved(app, "SVG"))
    app.open("data=blank").press("Export")
    for label, title in [("GIF", "Animation"), ("CSV", "Steps"), ("Notebook", "Code")]:
        app.press(label)
        expect(news(app, title)).to_contain_text("needs points of both classes")


def test_the_dialog_pauses_the_run_and_fits_a_phone(visitor):
    app = visitor(viewport={"width": 390, "height": 844}).open("data=overlap")
    app.press("Play").press("Export")
    dialog = app.page.get_by_role("dialog", name="Export")
    expect(dialog.get_by_role("img")).to_have_accessible_name(re.compile(rf"Step {app.step}\b"))
    assert dialog.evaluate("box => box.scrollWidth <= box.clientWidth")
    app.page.keyboard.press("Escape")
    expect(app.button("Export")).to_be_focused()
    expect(app.button("Play")).to_be_visible()
