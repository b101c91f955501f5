"""Exports reach the user on a plain HTTP origin, and the web page shows the screen's line."""

import re
from functools import partial
from types import SimpleNamespace
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from benchmarks.browser import launch
from tests.browser.driver import App
from tests.browser.test_exports import news, saved

HOST = "classroom.test"
TEXT_FORMATS = {
    "SVG": "Figure",
    "HTML": "Web page",
    "CSV": "Steps",
    "LaTeX": "Steps",
    "Markdown": "Steps",
    "Script": "Code",
    "Notebook": "Code",
}
READ_PASTE = """() => {
  window.pasted = new Promise((resolve) => addEventListener("paste", (event) => {
    event.stopImmediatePropagation();
    resolve(event.clipboardData.getData("text"));
  }, { once: true, capture: true }));
}"""


@pytest.fixture
def insecure_app(browser, server):
    """The loopback server under a name that is not localhost, which makes the origin insecure."""
    chromium = SimpleNamespace(
        launch=partial(
            browser.browser_type.launch, args=[f"--host-resolver-rules=MAP {HOST} 127.0.0.1"]
        )
    )
    mapped = launch(SimpleNamespace(chromium=chromium))
    page = mapped.new_page(viewport={"width": 1366, "height": 768})
    errors = []
    page.on("pageerror", errors.append)
    yield App(page, f"http://{HOST}:{urlsplit(server).port}/")
    mapped.close()
    assert not errors


def read_clipboard(app):
    app.page.evaluate(READ_PASTE)
    app.page.keyboard.press("ControlOrMeta+v")
    return app.page.evaluate("window.pasted")


def test_every_text_format_can_be_copied_over_plain_http(insecure_app):
    app = insecure_app.open("data=li_hang&step=3").press("Export")
    assert app.page.evaluate("[isSecureContext, 'clipboard' in navigator]") == [False, False]
    for label, title in TEXT_FORMATS.items():
        content, status = saved(app, label).decode("utf-8-sig"), news(app, title)
        expect(status).to_contain_text("choose Keep")
        expect(status).not_to_contain_text("Saved")
        status.get_by_role("button", name="Copy its text").click()
        expect(status.get_by_role("button", name="Copied")).to_be_focused()
        assert read_clipboard(app).splitlines() == content.splitlines()


def test_a_lesson_file_can_be_copied_over_plain_http(insecure_app):
    app = insecure_app
    app.page.goto(f"{app.url}lessons")
    with app.settle().page.expect_download() as download:
        app.press("Download a template")
    expect(app.page.get_by_role("dialog")).to_contain_text("choose Keep")
    app.press("Copy its text")
    expect(app.button("Copied")).to_be_visible()
    assert read_clipboard(app) == download.value.path().read_text(encoding="utf-8")


def test_a_refused_copy_shows_the_selected_text(app):
    app.page.add_init_script("""document.execCommand = () => false;
        if (isSecureContext) navigator.clipboard.writeText = () => Promise.reject();""")
    content = saved(app.open("data=li_hang").press("Export"), "Markdown").decode()
    expect(news(app, "Steps")).not_to_contain_text("Keep")
    app.press("Copy its text")
    expect(app.page.get_by_label("would not copy")).to_be_focused()
    expect(app.button("Copied")).to_have_count(0)
    app.page.keyboard.press("ControlOrMeta+c")
    assert read_clipboard(app).splitlines() == content.splitlines()


def open_exported_page(app, visitor, directory):
    (directory / "run.html").write_bytes(saved(app.press("Export"), "HTML"))
    exported = visitor(offline=True)
    exported.page.goto((directory / "run.html").as_uri())
    exported.page.wait_for_selector("[data-step]")
    return exported.settle()


def get_readouts(app):
    return app.page.locator("[data-readout]:visible").all_inner_texts()


@pytest.mark.parametrize(
    "query",
    [
        "data=overlap&algorithm=logistic&step=optimum&cut=1",
        "data=overlap&algorithm=logistic&step=4&cut=-0.5",
        "data=penguins&step=3&line=1,-2,-9",
        "data=cancer&more=all&algorithm=logistic&step=4&cut=1",
        "data=reviews&algorithm=logistic&epochs=3&step=2&cut=0.5&view=scores",
        "data=overlap&algorithm=svm&panel=compare&part=sweep",
    ],
)
def test_the_web_page_opens_on_the_line_that_is_drawn(app, visitor, query, tmp_path):
    app.open(query)
    expect(app.player).to_have_attribute("data-shown", re.compile("hand|comparison"))
    expected, step = get_readouts(app.settle()), app.step
    exported = open_exported_page(app, visitor, tmp_path)
    assert get_readouts(exported) == expected
    if "overlap" in query:
        exported.assert_draws(app.line[:2], app.line[2])
    expect(exported.press("Step").player).to_have_attribute("data-shown", "step")
    assert exported.step == step
    assert get_readouts(exported) != expected
