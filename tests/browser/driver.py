"""The app as a person uses it: by what is on the screen, with a real mouse and keyboard."""

import re
from urllib.parse import parse_qsl, urlsplit

import numpy as np
from playwright.sync_api import expect

from playground.data.shapes import generate
from playground.data.sources import SOURCES

IDLE = """() => document.querySelector('[data-testid=player]')
  && !document.querySelector('.player[aria-busy=true], .player [aria-busy=true]')"""

DRAWN = ":is([data-testid=plot][data-plane], .lessons .contents):visible"

# Delays WebSocket messages in both directions, in order, and the player's HTTP requests.
LATENCY = """(oneWay) => {
  const delay = () => new Promise((resolve) => setTimeout(resolve, oneWay));
  const [request, delayed] = [fetch, new WeakSet()];
  window.fetch = async (...parameters) => {
    await delay();
    return request(...parameters).finally(delay);
  };
  window.WebSocket = class extends WebSocket {
    constructor(...parameters) {
      super(...parameters);
      this.addEventListener("message", (event) => {
        if (delayed.has(event)) return;
        event.stopImmediatePropagation();
        const copy = new MessageEvent("message", { data: event.data });
        delayed.add(copy);
        delay().then(() => this.dispatchEvent(copy));
      });
    }
    send(message) {
      const copy = message.slice();
      delay().then(() => super.send(copy));
    }
  };
}"""


def shape(name, n=200, seed=0, **changes):
    """A generated data set, as X and y = ±1."""
    source = SOURCES[name]
    settings = {"noise": 1.0, "gap": source.defaults["gap"], "balance": 0.5} | changes
    data = generate(source.shape, n=n, seed=seed, **settings)
    return data.X, 2.0 * data.labels - 1


def read(text):
    return float(re.sub("[,≈%]", "", text).replace("−", "-").replace("∞", "inf"))


class App:
    def __init__(self, page, url):
        self.page, self.url = page, url
        self.player = page.get_by_test_id("player")
        self.plot = page.get_by_test_id("plot")
        self.status = page.get_by_test_id("status")
        self.banner = page.locator(".banner")
        self.panel = page.locator("[data-panel]")
        self.sidebar = page.get_by_test_id("stSidebar")

    def add_latency(self, milliseconds):
        """Add `milliseconds` to every round trip of the pages that are opened after this call."""
        self.page.add_init_script(f"({LATENCY})({milliseconds / 2})")
        return self

    def open(self, query=""):
        self.page.goto("about:blank")
        self.page.goto(f"{self.url}?{query}")
        self.page.wait_for_selector(DRAWN)
        return self.settle()

    def reload(self):
        self.page.reload()
        self.page.wait_for_selector(DRAWN)
        return self.settle()

    def settle(self):
        for _ in range(2):
            self.page.evaluate("new Promise(r => requestAnimationFrame(() => setTimeout(r)))")
            self.page.wait_for_function(IDLE)
        return self

    def button(self, name):
        return self.page.get_by_role("button", name=name, exact=True)

    def press(self, name, times=1):
        for _ in range(times):
            self.button(name).click()
        return self.settle()

    def tab(self, name):
        self.page.get_by_role("tab", name=name).click()
        return self.settle()

    def until(self, **settings):
        """Wait for the URL to hold these settings; None is one that it leaves out."""
        self.page.wait_for_function(
            """(wanted) => Object.entries(wanted).every(
                ([name, value]) => new URLSearchParams(location.search).get(name) === value)""",
            arg=settings,
        )
        return self.settle()

    def choose(self, label, option):
        self.page.get_by_role("combobox", name=label).click()
        self.page.get_by_role("option", name=option, exact=True).click()

    def nudge(self, label, key="ArrowRight"):
        self.sidebar.get_by_role("slider", name=label).press(key)

    def upload(self, content, name="table.csv", label="Upload a file"):
        content = content.encode() if isinstance(content, str) else content
        file = {"name": name, "mimeType": "text/csv", "buffer": content}
        self.page.get_by_label(label, exact=True).set_input_files(file)

    @property
    def query(self):
        return dict(parse_qsl(urlsplit(self.page.url).query))

    @property
    def step(self):
        return int(self.player.get_attribute("data-step"))

    def expect_points(self, count):
        expect(self.plot).to_have_attribute("data-points", str(count))
        return self.settle()

    def readout(self, name):
        return read(self.page.locator(f"[data-readout={name}]").inner_text())

    def slot(self, name):
        return read(self.panel.locator(f"[data-slot={name}]").first.inner_text().strip("()"))

    @property
    def line(self):
        """(w₁, w₂, b), as the equation under the plot prints it."""
        text = self.page.locator("[data-readout=line]").inner_text()
        number = r"\d[\d.]*(?:e−?\d+)?"
        found = re.fullmatch(rf"z = (−?{number}) .+ ([+−] {number}) .+ ([+−] {number})", text)
        return np.array([read(part.replace(" ", "")) for part in found.groups()])

    def _frame(self):
        pixels, plane = (self.plot.get_attribute(f"data-{name}") for name in ("pixels", "plane"))
        return (np.array(text.split(","), float).reshape(2, 2) for text in (pixels, plane))

    def in_plot(self, x):
        pixels, plane = self._frame()
        return (
            pixels[0] + (np.asarray(x) - plane[0]) / (plane[1] - plane[0]) * np.diff(pixels.T).T[0]
        )

    def on_page(self, x):
        box = self.plot.bounding_box()
        return tuple(self.in_plot(x) + np.array([box["x"], box["y"]]))

    def click_at(self, x):
        self.page.mouse.click(*self.on_page(x))
        return self.settle()

    def drag(self, start, end, release=True):
        self.page.mouse.move(*self.on_page(start))
        self.page.mouse.down()
        self.page.mouse.move(*self.on_page(end), steps=6)
        if release:
            self.page.mouse.up()
        return self.settle()

    def colours(self, canvas, places):
        """RGBA at each place in the plane, on canvas 0 (shading), 1 (points) or 2 (lines)."""
        script = """(canvas, pixels) => pixels.map(([x, y]) => [...canvas.getContext('2d')
            .getImageData(x * devicePixelRatio, y * devicePixelRatio, 1, 1).data])"""
        pixels = self.in_plot(places).tolist()
        return np.array(self.plot.locator("canvas").nth(canvas).evaluate(script, pixels))

    def along(self, w, b, count=400):
        """Places in view where w·x + b = 0."""
        _, plane = self._frame()
        low, high = plane.min(axis=0), plane.max(axis=0)
        free = int(abs(w[0] * (high - low)[0]) > abs(w[1] * (high - low)[1]))
        places = np.empty((count, 2))
        places[:, free] = np.linspace(low[free], high[free], count)
        places[:, 1 - free] = -(b + w[free] * places[:, free]) / w[1 - free]
        air = (high - low) / 50
        return places[((places > low + air) & (places < high - air)).all(axis=1)]

    def assert_draws(self, w, b):
        """The line is inked where w·x + b = 0, and the plane changes colour exactly there."""
        places = self.along(np.asarray(w), b)[::8]
        assert len(places) >= 5
        assert (self.colours(2, places)[:, 3] > 200).all()
        _, plane = self._frame()
        size = abs(plane[1] - plane[0])
        aside = w * size**2 / np.linalg.norm(w * size) / 60
        for side in (-1, 1):
            red, _, blue, opacity = self.colours(0, places + side * aside).T
            tinted = opacity > 12  # a probability near ½ has no colour
            assert not tinted.any() or np.median(side * (red - blue)[tinted]) >= 0
