"""Files, pasted text and drawings survive a refusal, Undo, a reload and a new tab."""

import hashlib
import json
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from tests.browser.driver import DRAWN, App

TABLE = "a,b,c\n0,0,no\n1,0,no\n3,3,yes\n4,2,yes\n"
TABLE_ID = hashlib.sha256(TABLE.encode()).hexdigest()[:16]
ONE_CLASS = "a,b,class\n1.5,2.5,x\n3.5,4.5,x\n"
DRAWING = ";".join(f"{i},{i % 6 - 2.5},{i // 6 * 2 - 2},{i % 2}" for i in range(18))

# The database as release 633c9fc creates it.
OPEN_STORE = """await new Promise((resolve) => {
    const request = indexedDB.open("linear-playground", 1);
    request.onupgradeneeded = () => request.result.createObjectStore("files", { keyPath: "id" });
    request.onsuccess = () =>
        resolve(request.result.transaction("files", "readwrite").objectStore("files"));
})"""
REJECT_CONTENT = """const { put } = IDBObjectStore.prototype;
IDBObjectStore.prototype.put = function (record) {
    const request = put.call(this, record);
    if (record.content instanceof %s) this.transaction.abort();
    return request;
};"""


def list_stored_files(app):
    return app.page.evaluate(
        f"""async () => {{
            const request = ({OPEN_STORE}).getAllKeys();
            return new Promise((resolve) => (request.onsuccess = () => resolve(request.result)));
        }}"""
    )


def upload_and_edit(app):
    app.upload(TABLE)
    return app.expect_points(4).press("Add").click_at((2, 2.5)).expect_points(5)


def open_new_tab(app):
    return App(app.page.context.new_page(), app.url).open(app.page.url.partition("?")[2])


def get_scene_column(app, name):
    """A column of the points on the plot, by id."""
    return app.settle().page.evaluate(
        """async (name) => {
            const load = await window.playground;
            const { director } = await load("player.js");
            const { desk } = await load("net/desk.js");
            const { settings: link, edits } = director.snapshot;
            const { points } = await desk.ask("opening", { link, edits, picks: {} }, { step: 0 });
            return Object.fromEntries([...points.ids].map((id, i) => [id, points[name][i]]));
        }""",
        name,
    )


def test_refused_uploads_evict_no_file(app):
    upload_and_edit(app.open())
    for index in range(6):
        app.upload(f"{ONE_CLASS}{index},9,x\n")
        expect(app.banner).to_contain_text("one class")
        app.press("Dismiss")
    assert list_stored_files(app) == [TABLE_ID]
    app.reload().expect_points(5)


def test_test_files_do_not_evict_the_training_file(app):
    app.open().upload(TABLE)
    for index in range(5):
        app.upload(f"a,b,c\n{index},1,no\n5,5,yes\n", label="Add a test file")
        app.expect_points(6).press("Remove the test file").expect_points(4)
    app.press("Undo").expect_points(6).reload().expect_points(6)


def test_a_removed_file_is_stored_again_by_undo(app):
    upload_and_edit(app.open()).press("Remove the file").until(data="blobs")
    assert list_stored_files(app) == []
    app.press("Undo").expect_points(5).reload().expect_points(5)


def test_a_file_survives_a_reload_where_indexeddb_rejects_blobs(app):
    app.page.add_init_script(REJECT_CONTENT % "Blob")
    upload_and_edit(app.open()).reload().expect_points(5)
    expect(app.banner).to_be_hidden()


def test_a_file_that_cannot_be_stored_is_reported(app):
    app.page.add_init_script(REJECT_CONTENT % "Object")
    app.open().upload(TABLE)
    expect(app.expect_points(4).banner).to_contain_text("a reload will not find it")


def test_a_file_stored_by_the_previous_release_opens(app):
    app.open().page.evaluate(
        f"""async ([id, text]) => {{
            const store = {OPEN_STORE};
            store.put({{ id, name: "old.csv", content: new Blob([text]), used: 1.7e12 }});
            await new Promise((resolve) => (store.transaction.oncomplete = resolve));
        }}""",
        [TABLE_ID, TABLE],
    )
    expect(app.open(f"data=file&file={TABLE_ID}").expect_points(4).sidebar).to_contain_text(
        "old.csv"
    )


def test_drawings_stored_by_the_previous_release_open(app):
    two, three = ({"data": "blank", "classes": count} for count in "23")
    edits = {json.dumps(two, separators=",:"): "0,1,1,1"}
    edits[json.dumps(three, separators=",:")] = "0,0,0,0;1,1,1,2"
    ledger = json.dumps({"edits": edits, "data": three, "past": [], "future": []})
    app.page.add_init_script(
        f"if (location.host) sessionStorage['linear-playground ledger 1'] = {json.dumps(ledger)}"
    )
    app.open("data=blank&classes=3#edits=kept").expect_points(2).press("Undo").expect_points(1)


def test_a_refused_pasted_table_stays_to_be_corrected(app):
    app.open().press("Paste").page.get_by_label("The table").fill(ONE_CLASS)
    expect(app.press("Open the table").page.get_by_role("dialog")).to_contain_text("one class")
    text = app.reload().press("Paste").page.get_by_label("The table")
    expect(text).to_have_value(ONE_CLASS)
    text.fill(ONE_CLASS + "0,0,y\n")
    expect(app.press("Open the table").expect_points(3).page.get_by_role("dialog")).to_be_hidden()
    app.press("Paste")
    expect(text).to_have_value("")


def test_a_drawing_survives_a_change_in_the_number_of_classes(app):
    app.open(f"data=blank#edits={DRAWING}").nudge("Classes")
    app.until(classes="3").expect_points(18).press("Class C").click_at((0, 1)).expect_points(19)
    app.nudge("Classes", "ArrowLeft")
    expect(app.until(classes=None).expect_points(18).status).to_contain_text("1 point of a later")
    app.reload().press("Add").click_at((1, 1)).expect_points(19).nudge("Classes")
    app.until(classes="3").expect_points(20).press("Undo").until(classes=None).expect_points(19)


def test_no_drawn_point_changes_sides_of_the_split(app):
    app.open(f"data=blank&panel=scores&part=spoil#edits={DRAWING}").press("Add").click_at((2, 1))
    app.panel.get_by_label("Test share").select_option("0.3")
    expected = get_scene_column(app.until(holdout="0.3"), "held")
    assert sum(expected.values()) == 6
    app.press("Undo").expect_points(18)
    assert get_scene_column(app, "held").items() < expected.items()
    app.press("Redo").press("Add").click_at((0, 1)).press("Erase").click_at((-2.5, -2))
    actual = get_scene_column(app.press("Relabel").click_at((-1.5, 0)).reload(), "held")
    assert actual == {key: expected[key] for key in expected if key != "0"} | {"19": actual["19"]}


def test_editing_a_spoiled_point_keeps_what_was_drawn(app):
    app.open(f"data=blank&flip=0.3#edits={DRAWING}")
    labels = get_scene_column(app, "k")
    index = next(i for i in range(18) if labels[str(i)] != i % 2)
    x1, x2 = index % 6 - 2.5, index // 6 * 2 - 2
    assert get_scene_column(app.drag((x1, x2), (x1, x2 + 0.5)), "k") == labels
    entry = urlsplit(app.page.url).fragment.removeprefix("edits=").split(";")[index]
    expected = [index, x1, x2 + 0.5, index % 2]
    assert list(map(float, entry.split(","))) == pytest.approx(expected, abs=0.03)
    app.press("Relabel").click_at((x1, x2 + 0.5))
    assert get_scene_column(app, "k") == labels | {str(index): index % 2}


def test_an_address_with_kept_edits_opens_in_a_new_tab(app, visitor):
    assert upload_and_edit(app.open()).page.url.endswith("#edits=kept")
    expect(open_new_tab(app).expect_points(5).banner).to_be_hidden()
    expect(visitor().open("data=blank#edits=kept").banner).to_contain_text("leaves out edited")


def test_typed_text_survives_other_data_and_a_reload_with_a_file(app):
    app.open("data=votes").page.get_by_label("Your text").fill("great, not dull")
    app.until(say="great, not dull").upload(
        "text,mood\n"
        + "".join(
            f"a {word} film number {i} for all,{word}\n"
            for i, word in enumerate(["good", "bad"] * 5)
        )
    )
    app.until(data="file").page.get_by_label("Your text").fill("good film")
    assert "good" not in app.settle().page.url
    expect(app.reload().page.get_by_label("Your text")).to_have_value("good film")
    expect(app.press("Undo").page.get_by_label("Your text")).to_have_value("great, not dull")


def test_a_frame_on_another_site_hands_its_file_and_edits_to_a_new_tab(app):
    upload_and_edit(app.open()).press("Share").press("For a course page")
    dialog = app.page.get_by_role("dialog")
    expect(dialog.get_by_role("alert")).to_contain_text("HTTPS, as most are, will block")
    app.page.get_by_label("Put my data file").click()
    expect(dialog).not_to_contain_text("leaves out your file")
    snippet = app.page.get_by_label("The link", exact=True).input_value()

    context = app.page.context.browser.new_context(viewport={"width": 1366, "height": 768})
    with context:
        course = context.new_page()
        course.goto(app.url.replace("localhost", "127.0.0.1") + "_stcore/health")
        course.evaluate("(html) => (document.body.innerHTML = html)", snippet)
        frame = course.frame_locator("iframe")
        expect(frame.get_by_test_id("plot")).to_have_attribute("data-points", "5")
        with context.expect_page() as opened:
            frame.get_by_role("link", name="Open in a tab of its own").click()
        opened.value.wait_for_selector(DRAWN)
        tab = App(opened.value, app.url).expect_points(5)
        course.close()
        expect(tab.reload().expect_points(5).banner).to_be_hidden()


def test_a_hidden_pin_and_a_line_that_was_put_away_survive_a_reload(app):
    app.open("data=overlap&panel=compare&line=1,2,0.5").page.get_by_role(
        "button", name="Pin"
    ).click()
    pins = app.settle().query["pins"]
    app.press("Step").press("3D").until(pins=None).reload().press("Undo").until(pins=pins)
    assert tuple(app.press("Line").line) == (1, 2, 0.5)


def test_undo_takes_back_a_starting_line(app):
    app.open("algorithm=logistic&line=1,2,3&panel=line").press("Train from here")
    app.until(start="1,2,3").press("From zero").until(start=None).press("Undo").until(start="1,2,3")
    assert tuple(app.line) == (1, 2, 3)


def test_undo_after_a_reload_restores_the_weights_of_earlier_data(app):
    app.open("start=1,2,3&n=20").press("Moons").until(start=None).reload().press("Undo")
    assert tuple(app.until(data="blobs").line) == (1, 2, 3)


def test_undo_restores_chosen_examples(app):
    app.open("data=li_hang&picks=1:2&step=1").press("Add").click_at((2, 1)).until(picks=None)
    app.press("Undo").until(picks="1:2").press("Forget my chosen examples").until(picks=None)
    assert tuple(app.press("Undo").until(picks="1:2").press("Step").line) == (-1, -1, -1)


def test_a_link_reports_options_and_settings_that_would_be_ignored(app):
    app.open("algorithm=svm&rate=3&speed=3&hide=tools,chart")
    for words in ("rate has no effect with algorithm=svm", "not “3”", "not “chart”"):
        expect(app.banner).to_contain_text(words)
    assert app.query == {"data": "blobs", "algorithm": "svm", "hide": "tools"}


def test_undo_continues_past_a_file_that_is_no_longer_stored(app):
    app.open(f"data=blank#edits={DRAWING}").press("Erase").click_at((-2.5, -2)).upload(TABLE)
    app.expect_points(4).press("Remove the file").until(data="blobs").reload().press("Undo")
    expect(app.banner).to_contain_text("not in this browser")
    app.press("Undo").expect_points(17).press("Undo").expect_points(18)
    app.press("Redo", 2).until(data="blobs")
