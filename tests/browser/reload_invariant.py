"""Invariant: a reload at any moment restores the state that the page has, or is about to have.

A page cannot both be reloaded and be left to finish an action. So its URL and storage are captured
one frame after the action, the page finishes, and it is then reloaded from the capture.
"""

import json

import numpy as np

from tests.browser.driver import IDLE

# Longer than the debounce of a Streamlit slider and the throttle of URL writes, which show no sign.
QUIET_MS = 800

TRACK_ACTIVITY = """() => {
  const activity = (window.activity = { time: 0, awaitsReply: false, isOutsidePlayer: false });
  const record = (awaitsReply) => Object.assign(activity, { time: performance.now(), awaitsReply });
  window.WebSocket = class extends WebSocket {
    constructor(...parameters) {
      super(...parameters);
      this.addEventListener("message", () => record(false));
    }
    send(message) {
      record(true);
      super.send(message);
    }
  };
  for (const type of ["pointerdown", "keydown", "change"])
    addEventListener(type, ({ target }) => {
      activity.isOutsidePlayer = target.matches("[type=file], body *:not(.lp, .lp *)");
    }, true);
}"""
GET_STATE = """() => {
  const getText = (selector) => document.querySelector(selector)?.innerText ?? "";
  const player = document.querySelector("[data-testid=player]");
  const { model, x1, x2, k, held } = document.querySelector("[data-testid=plot]").getDrawing();
  const checksum = (values) => values.reduce((sum, it, i) => sum + it * Math.sin(i + 1), 0);
  return JSON.stringify({
    path: location.pathname,
    query: Object.fromEntries(new URLSearchParams(location.search)),
    hash: location.hash,
    step: player.dataset.step,
    shown: player.dataset.shown,
    points: [k.length, ...[x1, x2, k, held].map(checksum)],
    model: [...(model ?? [])],
    readouts: getText(".readouts"),
    panel: getText("[data-panel]"),
    lesson: getText(".lessons"),
  });
}"""
WAIT_FOR_STATE = f"""(quietMs) => {{
  const isRunning = !document.querySelector("[data-test-script-state=notRunning]");
  const state = ({IDLE})() && !isRunning && !activity.awaitsReply && ({GET_STATE})();
  if (!state || state !== activity.state)
    Object.assign(activity, {{ state, time: performance.now() }});
  return performance.now() - activity.time > quietMs && state;
}}"""
CAPTURE_STORAGE = """async () => {
  await new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
  const [url, before] = [location.href, { ...sessionStorage }];
  dispatchEvent(new PageTransitionEvent("pagehide"));
  const [session, local] = [{ ...sessionStorage }, { ...localStorage }];
  sessionStorage.clear();
  Object.assign(sessionStorage, before);
  return { url, session, local, isOutsidePlayer: activity.isOutsidePlayer };
}"""
RESTORE_STORAGE = """({ url, session, local }) => {
  for (const [storage, items] of [[sessionStorage, session], [localStorage, local]]) {
    storage.clear();
    Object.assign(storage, items);
  }
  history.replaceState(null, "", url);
}"""
PREDICTION_TITLE = "article:is([data-kind=choice], [data-kind=number]) h2"


def track_activity(app):
    """Call this before the first `app.open`, and after `app.add_latency`."""
    app.page.add_init_script(f"({TRACK_ACTIVITY})()")
    return app


def release_input(app):
    """Stop playback, and remove the hover and the focus, none of which a reload should keep."""
    app.page.mouse.move(0, 0)
    app.page.evaluate(
        """() => {
          const button = document.querySelector(".transport .play");
          if (button?.textContent === "Pause") button.click();
          document.activeElement?.blur();
        }"""
    )


def wait_for_state(app):
    """Return the page's state, once it has stopped changing."""
    app.page.evaluate("activity.state = null")
    state = app.page.wait_for_function(WAIT_FOR_STATE, arg=QUIET_MS, polling=100)
    return json.loads(state.json_value())


def find_reload_errors(app, perform_action):
    """Reload one frame after `perform_action()`, and return the differences from not reloading.

    A sidebar widget's change or an upload that has not yet reached the player may be dropped whole.
    So may a request to mark an exercise: the question must then be back as it was, with its draft.
    """
    release_input(app)
    before = wait_for_state(app)
    is_marking = str(perform_action()).startswith(("button 'Check'", "button 'Show me'"))
    release_input(app)
    capture = app.page.evaluate(CAPTURE_STORAGE)
    expected = wait_for_state(app)
    app.page.goto(f"{app.url}_stcore/health")  # the same origin, with none of the app's scripts
    app.page.evaluate(RESTORE_STORAGE, capture)
    restored = wait_for_state(app.reload())
    if (capture["isOutsidePlayer"] or is_marking) and not find_differences(before, restored):
        return []
    return [f"After a reload, {it}" for it in find_differences(expected, restored)]


def find_link_errors(app):
    """Return the differences between the picture and the one that its URL draws in a new tab."""
    release_input(app)
    expected, url = wait_for_state(app), app.page.url
    if url.endswith("kept"):
        return []
    path, _, query = url.partition("?")
    tab = track_activity(type(app)(app.page.context.new_page(), path))
    opened = wait_for_state(tab.open(query))
    names = ("step", "points", "model", "readouts")
    # A link to a prediction opens the slide's own scene, which cannot give the answer away.
    if title := app.page.locator(PREDICTION_TITLE).all_inner_texts():
        expected, names = {"slide": title[0]}, None
        opened = {"slide": tab.page.locator(PREDICTION_TITLE).inner_text()}
    tab.page.close()
    return [f"In a new tab, {it}" for it in find_differences(expected, opened, names)]


def find_differences(expected, actual, names=None):
    return [
        f"{name} is {actual[name]!r}, not {expected[name]!r}"
        for name in names or expected
        if not is_equal(expected[name], actual[name])
    ]


def is_equal(expected, actual):
    """Lines pass through the data's own units in a URL, which rounds their last bits."""
    if isinstance(expected, dict):
        return expected.keys() == actual.keys() and all(
            is_equal(*(parse_numbers(it[name]) for it in (expected, actual))) for name in expected
        )
    if isinstance(expected, list) and isinstance(actual, list) and len(expected) == len(actual):
        expected, actual = np.array([expected, actual], float)
        return np.allclose(actual, expected, rtol=1e-9, atol=1e-12, equal_nan=True)
    return expected == actual


def parse_numbers(text):
    try:
        return [float(part) for part in text.split(",")]
    except ValueError:
        return text
