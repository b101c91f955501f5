/** Other algorithms and settings, given as many updates as the run; and lines pinned earlier. */
import { fill, h, setText, watcher } from "../../lib/dom.js";
import { number, percent, whole } from "../../lib/format.js";
import { iconButton } from "../../lib/icons.js";
import { faded, palette } from "../../lib/palette.js";
import { MOST_PINS } from "../../state/address.js";
import { asLine } from "../../state/frames.js";
import { Query } from "../../state/query.js";

/**
 * @typedef {{ line: Float64Array, loss: number, margin: number, accuracy: number }} Scored
 * @typedef {Scored & { name: string, updates: number, behind: boolean, kind: string | null, ending: string | null }} Rival
 * @typedef {{ rivals: Rival[], ghosts: Scored[], name: string, update: number | null, algorithms: Record<string, string> }} Race
 */

/** @import { Settings } from "../../types.js" */

const MOST = 7;
const USUAL = ["perceptron", "logistic", "svm", "fisher"];
const LETTERS = "ABCDEFG";
const DASHES = [[], [9, 4], [3, 3], [12, 3, 2, 3], [6, 6], [1, 4], [16, 5]];

/** From a link's spelling, such as "svm C:0.1;fisher". @param {string} text @returns {Settings[]} */
function readRivals(text) {
  return (text === "none" ? [] : text.split(";", MOST)).map((entry) => {
    const [algorithm, ...settings] = entry.split(" ");
    return { ...Object.fromEntries(settings.map((pair) => pair.split(":"))), algorithm };
  });
}

/** @param {Settings[]} rivals */
function writeRivals(rivals) {
  const entries = rivals.map(({ algorithm, ...settings }) =>
    [algorithm, ...Object.entries(settings).map((pair) => pair.join(":"))].join(" "),
  );
  return entries.join(";") || "none";
}

/** @type {import("../panels.js").Maker} */
export function race({ stage, playhead, director }) {
  /** @type {Query<Race>} */
  const query = new Query(stage, "race");
  const rivals = () =>
    readRivals(
      stage.options.rivals ||
        USUAL.filter((name) => name !== director.settings.algorithm).join(";"),
    );
  let [attempt, lit] = [0, -1];
  /** @param {Settings[]} next */
  const enter = (next) => stage.choose({ rivals: writeRivals(next.slice(-MOST)) });
  const present = () =>
    Object.fromEntries(
      ["algorithm", ...director.algorithmNames].map((name) => [name, director.settings[name]]),
    );
  /** The name of the line on show, which need not be a step of the run. */
  const getShownName = () => {
    const { kind, at } = stage.shown;
    const run = query.reply?.name ?? "";
    if (kind !== "hand") return run;
    return at.slidOptimum === undefined ? "Your line" : `${run}, cut at ${number(at.threshold, 3)}`;
  };
  const pin = () => {
    const { shown, points } = stage;
    const updates = shown.kind === "step" ? shown.at.update : NaN;
    const ghost = {
      name: getShownName(),
      own: points.ownLine(stage.line),
      updates,
      features: `${points.data.features}`,
    };
    stage.set({ pins: [...stage.pins, ghost].slice(-MOST_PINS) });
  };
  const pinner = h(
    "button",
    { title: "Keep this very line on the plot, whatever changes next", onclick: pin },
    "Pin this line",
  );
  const menu = h("select", { "aria-label": "Add an algorithm" });
  menu.addEventListener("change", () => {
    enter([...rivals(), { algorithm: menu.value }]);
    menu.value = "";
  });
  const [body, scoreTitle, when] = [h("tbody"), h("th"), h("small")];
  const [arrived, relisted, listed] = [watcher(), watcher(), watcher()];
  /** @type {HTMLElement[][]} */
  let cells = [];

  /** @type {import("../../plot/layers.js").Layer} */
  const layer = {
    quiet: true,
    over(pen) {
      const { lens } = stage;
      query.current?.rivals.forEach(({ line }, k) => {
        if (!line || !lens.canOutline(line)) return;
        lens.outline(pen, line, {
          colour: faded(palette.now, lit < 0 || lit === k ? 0.9 : 0.25),
          width: lit === k ? 3 : 1.7,
          dash: DASHES[k],
        });
        if (lens.line) pen.badge(asLine(lens.sections(line)[0]), LETTERS[k], palette.now, k);
      });
    },
  };

  /** @param {string} mark @param {string} name @param {(() => void) | null} remove @param {number} [rival] */
  const row = (mark, name, remove, rival = -1) => {
    const figures = ["loss", "margin", "accuracy", "updates"].map((figure) =>
      h("td", { "data-figure": figure }),
    );
    cells.push(figures);
    const light = (/** @type {number} */ which) => () => {
      [lit, layer.version] = [which, {}];
      stage.invalidate();
    };
    const label = h(
      "th",
      { title: name },
      h("b", { class: rival < 0 ? "mark" : "mark now" }, mark),
      name,
    );
    return h(
      "tr",
      { onpointerenter: light(rival), onpointerleave: light(-1) },
      label,
      ...figures,
      h("td", {}, remove && iconButton("close", `Remove ${mark}`, "Remove", remove)),
    );
  };

  return {
    element: h(
      "div",
      { class: "column race" },
      h(
        "div",
        { class: "actions" },
        menu,
        h(
          "button",
          {
            title: "Race these settings. Then change one in the sidebar.",
            onclick: () => enter([...rivals(), present()]),
          },
          "Add this run",
        ),
        pinner,
      ),
      h(
        "table",
        { class: "figures" },
        h(
          "thead",
          {},
          h(
            "tr",
            {},
            h("td"),
            h("th", {}, "loss"),
            h("th", {}, "margin"),
            scoreTitle,
            h("th", {}, "updates"),
            h("td"),
          ),
        ),
        body,
      ),
      when,
    ),
    layer,
    queries: () => [
      {
        fresh: query.fresh && !query.reply?.rivals.some((it) => it.behind),
        refusal: query.refusal,
      },
    ],
    draw() {
      const { shown, scene, points, ghosts } = stage;
      pinner.hidden = !scene.data.simple;
      const over = shown.kind === "optimum" || playhead.atEnd;
      if (query.fresh && query.reply?.rivals.some((it) => it.behind)) attempt += 1;
      const pinned = ghosts.map(({ own }) => Object.values(points.scaledLine(own)));
      const reply = query.ask({
        rivals: rivals(),
        ghosts: [stage.shown.subject, ...pinned],
        update: over ? null : stage.frame.at.update,
        attempt,
      });
      if (!reply || !arrived(reply) || reply.ghosts.length !== ghosts.length + 1) return;
      layer.version = reply;
      layer.caption = reply.rivals.map(({ name }, k) => `${LETTERS[k]}: ${name}.`).join(" ");
      if (listed(true))
        fill(
          menu,
          h("option", { value: "" }, "Add an algorithm…"),
          ...Object.entries(reply.algorithms).map(([value, title]) =>
            h("option", { value }, title),
          ),
        );
      if (relisted(getShownName(), ...ghosts, ...reply.rivals.map(({ name }) => name))) {
        [cells, lit] = [[], -1];
        fill(
          body,
          row("—", getShownName(), null),
          ...ghosts.map((ghost, k) =>
            row(`${k + 1}`, `${ghost.name}, pinned`, () =>
              stage.set({ pins: stage.pins.filter((it) => it !== ghost) }),
            ),
          ),
          ...reply.rivals.map(({ name }, k) =>
            row(LETTERS[k], name, () => enter(rivals().filter((_, j) => j !== k)), k),
          ),
        );
      }
      const end = shown.kind === "step" && playhead.atEnd ? stage.reel.progress.ending : null;
      const used = [
        shown.kind === "step" ? (reply.update ?? shown.at.update) : NaN,
        ...ghosts.map(({ updates }) => updates),
      ];
      const rows = [
        ...reply.ghosts.map((it, k) => ({
          ...it,
          updates: used[k],
          kind: (!k && end?.kind) || null,
          ending: (!k && end?.sentence) || null,
        })),
        ...reply.rivals,
      ];
      rows.forEach(({ loss, margin, accuracy, updates, kind, ending }, k) => {
        const ended = kind === "converged" ? " ✓" : kind ? " ■" : "";
        for (const [j, text] of [
          number(loss, 3),
          number(margin, 3),
          percent(accuracy),
          whole(updates) + ended,
        ].entries())
          setText(cells[k][j], text);
        cells[k][3].title = ending ?? "";
      });
      setText(scoreTitle, scene.data.tested ? "test" : "right");
      setText(
        when,
        `${over ? "Each rival is at its own end." : "Each rival has had as many updates as this run."} All are judged by the ${scene.story.loss} loss. ✓ converged, ■ ended otherwise.`,
      );
    },
  };
}
