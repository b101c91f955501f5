"""Random user actions. Each takes the app and a `random.Random`, and returns a log entry."""

from contextlib import suppress

from playwright.sync_api import Error

from playground.settings.catalogue import FIELDS

NO_ACTION = "no action"
ACTION_TIMEOUT_MS, PAGE_TIMEOUT_MS = 1_500, 60_000
CONTROLS = """:is(button, a[href]:not([target]), summary, select, textarea, [role=slider],
  [role=option], input:not([type=file]), label:has([type=checkbox])):visible"""
TEXT_INPUTS = [
    "",
    "0",
    "1",
    "-2.5",
    "3/2",
    "1e9",
    "1e-300",
    "1e400",
    "1,2,3",
    "not good",
    "<b>",
    "٣",
]
KEYS = [
    "Space",
    "ArrowRight",
    "ArrowRight",
    "ArrowLeft",
    "Shift+ArrowRight",
    "Home",
    "End",
    "o",
    "+",
    "-",
    "Escape",
    "Delete",
    "c",
    "p",
    "Control+z",
    "Control+Shift+z",
    "v",
    "a",
    "s",
    "e",
    "r",
    "m",
    "l",
    "Tab",
    "Enter",
]
VIEW_PARAMETERS = {
    "step": ["0", "3", "40", "1000", "end", "optimum"],
    "panel": [
        "update",
        "loss",
        "weights",
        "scores",
        "compare",
        "dial",
        "proof",
        "exercises",
        "line",
        "points",
    ],
    "part": ["spoil", "cross-validate", "50", "sweep", "support"],
    "view": ["lifted", "space", "fisher", "scores", "columns", "votes"],
    "run_step": ["3"],
    "sweep": ["0.01", "100"],
    "support_only": ["1"],
    "surface": ["hinge", "squared"],
    "through": ["1,1,0"],
    "weights_class": ["1"],
    "speed": ["0.5", "5000"],
    "every": ["1"],
    "line": ["1,-1,0", "0,0,0"],
    "cut": ["0.5"],
    "picks": ["1:2,3:0"],
    "pins": ["1,1,0,4,a pin"],
    "say": ["not bad at all"],
    "hide": ["tools", "charts,tabs", "panel", "data"],
    "present": ["1"],
    "embed": ["true"],
    "lesson": ["", "hyperplane", "perceptron"],
    "slide": ["2"],
    "exercise": ["predict", "svm"],
    "problem": ["7"],
}
TABLES = [
    "a;b;kind\n1,5;2;x\n2;1;y\n3;3;x\n0;NA;y\n4;0;y\n",
    "p,q,r,s\n" + "".join(f"{k % 7},{k * k % 11},{k / 3},{'uvw'[k % 3]}\n" for k in range(60)),
    "text\tlabel\ngood fun\t1\nnot good\t0\nvery bad\t0\nfine film\t1\n",
    "x,y,c\n1,1,a\n1,1,b\n",
    "nothing here",
]


def use_control(app, rng, container="body"):
    overlay = app.page.locator("dialog[open], [role=listbox]").last
    controls = (overlay if overlay.count() else app.page.locator(container)).locator(CONTROLS)
    target = controls.nth(rng.randrange(controls.count() or 1))
    kind, name = target.evaluate(
        """(it) => [it.role == "slider" || it.type == "range" ? "slider"
          : it.matches("select") ? "select"
          : it.matches("textarea, input:not([type=checkbox], [role=combobox])") && !it.readOnly
          ? "text" : "button", (it.ariaLabel || it.innerText || it.title).slice(0, 40)]"""
    )
    if "Print" in name or "Record" in name:
        return NO_ACTION
    if kind == "slider":
        value = rng.choice(["ArrowRight", "ArrowLeft", "PageUp", "PageDown", "Home"])
        target.press(value)
    elif kind == "select":
        value = rng.randrange(target.locator("option").count())
        target.select_option(index=value)
    elif kind == "text":
        target.fill(value := rng.choice(TEXT_INPUTS))
        target.press("Enter")
    else:
        value = ""
        target.click()
    return f"{kind} {name!r} {value}"


def use_player_control(app, rng):
    """The sidebar has most of the page's controls, so the player's get a share of their own."""
    return use_control(app, rng, rng.choice([".player", ".player .panels"]))


def press_key(app, rng):
    app.page.keyboard.press(pressed := rng.choice(KEYS))
    return f"key {pressed}"


def use_pointer(app, rng):
    canvases = app.page.locator("canvas:visible")
    box = canvases.nth(rng.randrange(canvases.count() or 1)).bounding_box()
    start, end = (
        (box["x"] + box["width"] * rng.random(), box["y"] + box["height"] * rng.random())
        for _ in range(2)
    )
    mouse, kind = app.page.mouse, rng.choice(["click", "drag", "drag", "wheel"])
    mouse.move(*start)
    if kind == "wheel":
        mouse.wheel(0, rng.choice([-400, 400]))
    else:
        mouse.down()
        mouse.move(*(end if kind == "drag" else start), steps=3)
        mouse.up()
    return f"{kind} from {start[0]:.0f},{start[1]:.0f} to {end[0]:.0f},{end[1]:.0f}"


def open_link(app, rng):
    def choose_value(name):
        field = FIELDS.get(name)
        valid = VIEW_PARAMETERS.get(name) or list(getattr(field, "options", ()))
        valid = valid or [field.write(it) for it in getattr(field, "stops", ())][:11] or "0123"
        return rng.choice(valid if rng.random() < 0.9 else TEXT_INPUTS)

    names = ["data", "algorithm", "step", "panel", *rng.sample([*FIELDS, *VIEW_PARAMETERS], 4)]
    query = "&".join(f"{name}={choose_value(name)}" for name in dict.fromkeys(names))
    app.open(query)
    return f"open {query}"


def upload_table(app, rng):
    app.upload(table := rng.choice(TABLES))
    return f"upload {table[:12]!r}"


def reload_page(app, _):
    app.reload()
    return "reload"


IN_PAGE_WEIGHTS = {
    use_control: 35,
    use_player_control: 30,
    press_key: 17,
    use_pointer: 15,
    upload_table: 2,
}
ALL_WEIGHTS = IN_PAGE_WEIGHTS | {open_link: 5, reload_page: 1}


def perform_action(app, rng, weights=ALL_WEIGHTS):
    """Perform one random action. A control that is moving or covered gives `NO_ACTION`."""
    [action] = rng.choices(list(weights), list(weights.values()))
    try:
        if action not in IN_PAGE_WEIGHTS:
            return action(app, rng)
        app.page.set_default_timeout(ACTION_TIMEOUT_MS)
        with suppress(Error):
            return action(app, rng)
        return NO_ACTION
    finally:
        app.page.set_default_timeout(PAGE_TIMEOUT_MS)
