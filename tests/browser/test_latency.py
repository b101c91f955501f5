"""No change is lost or reverted while earlier ones are still on their way to the server."""

import pytest
from playwright.sync_api import expect

WEIGHTS = ["2", "-3", "0.125", "7", "-0.5"]


@pytest.fixture
def slow_app(app):
    return app.add_latency(600)


def get_weight_inputs(app):
    inputs = app.page.locator(".votes input")
    expect(inputs).to_have_count(5)
    return inputs


def read_weights(app):
    return [it.input_value().replace("−", "-") for it in get_weight_inputs(app.settle()).all()]


def type_weights(app, weights):
    get_weight_inputs(app).first.focus()
    for weight in weights:
        app.page.keyboard.press("Control+a")
        app.page.keyboard.type(weight)
        app.page.keyboard.press("Tab")


def test_five_typed_weights_are_kept_and_undone_one_by_one(slow_app):
    original = read_weights(slow_app.open("data=votes"))
    type_weights(slow_app, WEIGHTS)
    assert read_weights(slow_app) == WEIGHTS
    assert slow_app.query["start"] == ",".join(WEIGHTS)
    assert read_weights(slow_app.press("Undo", 2)) == WEIGHTS[:3] + original[3:]
    assert read_weights(slow_app.reload().press("Redo")) == WEIGHTS[:4] + original[4:]


def test_undo_applies_to_a_weight_that_is_not_yet_acknowledged(slow_app):
    original = read_weights(slow_app.open("data=votes"))
    type_weights(slow_app, WEIGHTS[:2])
    assert read_weights(slow_app.press("Undo")) == WEIGHTS[:1] + original[1:]


def test_control_z_in_a_weights_field_undoes_typing_and_then_the_weight(slow_app):
    original = read_weights(slow_app.open("data=votes"))
    keyboard = slow_app.page.keyboard
    type_weights(slow_app, WEIGHTS[:2])
    keyboard.type("9")
    keyboard.press("Control+z")
    assert read_weights(slow_app) == WEIGHTS[:2] + original[2:]
    get_weight_inputs(slow_app).first.fill("4")
    keyboard.press("Enter")
    keyboard.press("Control+z")
    assert read_weights(slow_app) == WEIGHTS[:2] + original[2:]
    assert slow_app.query["start"] == ",".join(WEIGHTS[:2] + original[2:])


def test_unacknowledged_weights_survive_a_reload(slow_app):
    type_weights(slow_app.open("data=votes"), WEIGHTS)
    assert read_weights(slow_app.reload()) == WEIGHTS


def test_unacknowledged_weights_survive_a_visit_to_another_page(slow_app):
    type_weights(slow_app.open("data=votes"), WEIGHTS[:2])
    slow_app.page.get_by_role("link", name="Playground").click()
    slow_app.until(data="blobs").page.get_by_role("link", name="Words").click()
    assert read_weights(slow_app.until(data="votes"))[:2] == WEIGHTS[:2]


def test_panel_settings_changed_in_one_burst_are_all_kept(slow_app):
    slow_app.open("data=overlap&panel=scores&part=spoil")
    slow_app.panel.evaluate(
        """(panel) => [...panel.querySelectorAll("select")].slice(0, 3).forEach((menu) => {
            menu.value = "0.1";
            menu.dispatchEvent(new Event("change"));
        })"""
    )
    assert slow_app.settle().query.items() >= {
        ("holdout", "0.1"),
        ("flip", "0.1"),
        ("outliers", "0.1"),
    }


def test_outdated_sidebar_values_do_not_revert_a_change(slow_app):
    slow_app.open("panel=scores&part=spoil").button("Outlying").click()
    slow_app.nudge("Noise")
    slow_app.until(noise="1.1")
    expected = {"data": "overlap", "n": "500", "noise": "1.1", "algorithm": "delta"}
    assert slow_app.query.items() >= expected.items() and "gap" not in slow_app.query
    slow_app.nudge("Points", "ArrowLeft")
    assert slow_app.until(n=None).query["noise"] == "1.1"


def test_a_slider_moved_while_the_server_resets_it_keeps_the_moved_value(slow_app):
    slow_app.open().button("Moons").click()
    slow_app.nudge("Gap")
    slow_app.until(data="moons", gap="0.7").nudge("Noise")
    assert slow_app.until(noise="1.1").query["gap"] == "0.7"


def test_repeated_undo_across_data_sets_keeps_the_redo_history(slow_app):
    slow_app.open()
    for title in ("Moons", "Circles", "XOR"):
        slow_app.button(title).click()
    assert slow_app.settle().query["data"] == "xor"
    assert slow_app.press("Undo", 3).query["data"] == "blobs"
    assert slow_app.press("Redo", 2).query["data"] == "circles"


def test_a_point_added_while_other_data_loads_stays_with_the_data_on_show(slow_app):
    slow_app.open("n=20").press("Add")
    position = slow_app.on_page((0, 1))
    slow_app.page.route("**/ask/opening", lambda route: None, times=1)
    with slow_app.page.expect_request("**/ask/opening"):
        slow_app.button("Moons").click()
    expect(slow_app.button("Stop")).to_be_visible()
    slow_app.page.mouse.click(*position)
    slow_app.until(data="moons").expect_points(20)
    slow_app.press("Undo").until(data="blobs").expect_points(21)


def test_a_change_whose_message_is_lost_is_sent_again(app):
    app.open().page.evaluate(
        """() => {
            const { send } = WebSocket.prototype;
            WebSocket.prototype.send = () => { WebSocket.prototype.send = send; };
        }"""
    )
    assert app.press("Moons").query["data"] == "moons"
