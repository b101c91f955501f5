/** The URL. Only the player writes it, so that it always describes the picture. */
import { SPEEDS } from "./playhead.js";

/** @import { Settings } from "../types.js" */

/** The app's own path, to which a page's name is added. */
export const HOME = location.pathname.replace(/(\/(lessons|words))?\/?$/, "/");
export const MOST_IN_A_LINK = 60_000; // characters after the #
export const MOST_PINS = 7;
const KEPT = "kept"; // the edits and the typed text are in this browser's storage

/** What `hide=` may name. `styles/screen.css` hides each. */
export const PARTS = {
  data: "Data settings",
  algorithm: "Algorithm settings",
  menu: "Top bar",
  player: "Player",
  tools: "Editing tools",
  tabs: "Panel tabs",
  panel: "Panel",
  charts: "Small charts",
  readouts: "Readouts",
};

/** What views keep in the URL through `stage.options`. Each view checks its own. */
const OPTIONS = `view part every speed say hide present embed lesson slide exercise problem
  rivals activation curve slice sweep support_only surface through weights_class`.split(/\s+/);

/** The values of the options that no view checks, since an invalid one would go unseen. */
const OPTION_VALUES = { speed: SPEEDS.map(String), every: ["0", "1"], hide: Object.keys(PARTS) };

/**
 * Python reads the settings. This is the rest.
 * @param {string} href  such as "?data=xor&step=3#edits=…" @param {string[]} panels
 */
export function readAddress(href, panels) {
  const { searchParams: query, hash, pathname } = new URL(href, "http://localhost/");
  const [step, panel, picks] = [
    query.get("step") ?? "0",
    query.get("panel") ?? "update",
    query.get("picks") ?? "",
  ];
  const carried = new URLSearchParams(hash.slice(1));
  const edits = carried.get("edits") ?? "";
  const line = query.get("line")?.split(",").map(Number);
  const [cut, pins] = [Number(query.get("cut") ?? 0), readPins(query.get("pins") ?? "")];
  const runStep = query.get("run_step") ?? "0";
  const good = {
    runStep: /^\d{1,15}$/.test(runStep),
    cut: Math.abs(cut) <= 1e100,
    line: !line || (line.length === 3 && line.every((value) => Math.abs(value) <= 1e100)),
    step: /^(\d{1,15}|end|optimum)$/.test(step),
    panel: panels.includes(panel),
    picks: /^([1-9]\d{0,14}:\d{1,9}(,|$))*$/.test(picks),
  };
  const complaints = [
    !good.step &&
      `step must be a whole number from 0, end or optimum, not “${step.slice(0, 40)}”. It stays 0.`,
    !good.panel &&
      `panel must be one of ${panels.join(", ")}, not “${panel.slice(0, 40)}”. It stays update.`,
    !good.runStep && "run_step must be a whole number from 0. It was left out.",
    !good.line && "line must be three numbers, w₁, w₂ and b. It was left out.",
    !good.cut && "cut must be a number. It was left out.",
    !pins && "The pinned lines in this link are damaged. They were left out.",
    !good.picks && "picks must be pairs such as 3:17, with commas between. They were left out.",
  ].filter((complaint) => complaint !== false);
  const pairs = good.picks ? picks.split(",").filter(Boolean) : [];
  /** @type {Settings} */
  const options = Object.fromEntries([...query].filter(([name]) => OPTIONS.includes(name)));
  for (const [name, allowed] of Object.entries(OPTION_VALUES)) {
    const values = name === "hide" ? (options.hide ?? "").split(",") : [options[name]];
    const invalid = values.filter((value) => value && !allowed.includes(value));
    if (!invalid.length) continue;
    complaints.push(
      `${name} takes ${allowed.join(", ")}, not “${invalid.join().slice(0, 40)}”. That was left out.`,
    );
    options[name] = values.filter((value) => allowed.includes(value)).join();
  }
  if (/\/lessons\/?$/.test(pathname)) options.lesson ??= "";
  return {
    settings: Object.fromEntries(query),
    /** @type {import("./playhead.js").Place} */
    place: step === "end" || step === "optimum" ? step : good.step ? Number(step) : 0,
    /** The step that waits behind the optimum. */
    runStep: step === "optimum" && good.runStep ? Number(runStep) : 0,
    panel: good.panel ? panel : "update",
    /** @type {Record<number, number>} */
    picks: Object.fromEntries(pairs.map((pair) => pair.split(":").map(Number))),
    line: good.line ? line : undefined,
    cut: good.cut ? cut : 0,
    pins: pins ?? [],
    options,
    /** null stands for those in storage. */
    edits: edits === KEPT ? null : edits,
    /** Files, packed, by their ids. */
    carried,
    complaints,
  };
}

/** Entries such as `w₁,w₂,b,updates,name` with ";" between, or null. @param {string} text */
function readPins(text) {
  const pins = text
    .split(";", MOST_PINS)
    .filter(Boolean)
    .map((entry) => {
      const [w1, w2, b, updates, ...name] = entry.split(",");
      return {
        own: [w1, w2, b].map(Number),
        updates: Number(updates),
        name: name.join().slice(0, 80),
      };
    });
  return pins.every(({ own }) => own.every((value) => Math.abs(value) <= 1e100)) ? pins : null;
}

/**
 * A scene in the three parts that a link and a saved file both hold.
 * @typedef {{ settings: Settings, view: Settings, edits: string }} Snapshot
 */

/** The part of a link from the "?" on. @param {Snapshot} snapshot */
export function hrefOf({ settings, view, edits }) {
  const query = `?${new URLSearchParams({ ...settings, ...view })}`;
  const hash = edits && `#edits=${edits.replaceAll("+", "")}`;
  return query.replaceAll("%2C", ",").replaceAll("%3A", ":") + hash;
}

/** A file's rows stay out of links, and so does whatever would give some of them away.
 * @param {Snapshot} snapshot @returns {Snapshot} */
export function withoutFile(snapshot) {
  const { say, ...view } = snapshot.view;
  return snapshot.settings.data === "file" ? { ...snapshot, view, edits: "" } : snapshot;
}

/** Whether the address omits edits or a typed text, which storage must then hold. @param {Snapshot} snapshot */
export const needsDraft = ({ settings, view, edits }) =>
  settings.data === "file" ? Boolean(edits || view.say) : edits.length > MOST_IN_A_LINK;

/** The address of a scene in this browser, from the path on. @param {string} page @param {Snapshot} snapshot */
export const formatAddress = (page, snapshot) =>
  HOME + page + hrefOf(needsDraft(snapshot) ? { ...withoutFile(snapshot), edits: KEPT } : snapshot);

export const getAddress = () => location.pathname + location.search + location.hash;

/** The paths and queries that this page has had lately. A reload requests one of them. */
let recentAddresses = [location.pathname + location.search];
export const getRecentAddresses = () => recentAddresses;

/** Browsers refuse more than about 100 rewrites in 30 seconds. @type {number[]} */
let recent = [];
let timer = 0;
let latest = "";
let begun = false;

/** @param {string} page @param {Snapshot} snapshot @param {boolean} moving  whether another address will follow at once */
export function writeAddress(page, snapshot, moving) {
  latest = formatAddress(page, snapshot);
  recent = recent.filter((time) => time > Date.now() - 30_000);
  if (!moving && recent.length < 50) flush();
  else timer ||= setTimeout(flush, 700);
}

/** The browser's Back or Forward has led here, so any address that was still to be written is void. */
export function travelled() {
  latest = getAddress();
  return latest;
}

/** Each page, and each lesson, is a stop for the browser's Back. @param {string} address */
function stopOf(address) {
  const { pathname, searchParams } = new URL(address, location.href);
  return `${pathname.replace(/\/$/, "")} ${searchParams.get("lesson") ?? ""}`;
}

function flush() {
  clearTimeout(timer);
  timer = 0;
  const { pathname } = location;
  const written = begun;
  begun = true;
  if (latest === getAddress()) return;
  recent.push(Date.now());
  const onward = written && stopOf(latest) !== stopOf(location.href);
  history[onward ? "pushState" : "replaceState"](history.state, "", latest);
  recentAddresses = [...recentAddresses.slice(-20), location.pathname + location.search];
  // Streamlit would otherwise put its own page's path back.
  if (location.pathname !== pathname) dispatchEvent(new PopStateEvent("popstate"));
}
