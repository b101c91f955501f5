/** Choosing data: thumbnails of the built-in sets, and a file by upload, drop or paste. */
import { fill, h, setAttribute, setText, watcher } from "./lib/dom.js";
import { icon, iconButton } from "./lib/icons.js";
import { colourName, shapeOf } from "./lib/marks.js";
import { desk, reason } from "./net/desk.js";
import { deleteDrafts } from "./net/drafts.js";
import { discardUnused, find, forget, keep } from "./net/vault.js";
import { director } from "./player.js";
import { openScene } from "./sharing/scene.js";
import { banner } from "./views/banner.js";
import { showPasteDialog } from "./views/paste.js";

/** @typedef {{ name: string, title: string, about: string, group: string, points: number[], worded: boolean }} Source */
/** @typedef {{ sources: Source[], data: string, file: string, test: string, mostBytes: number }} Shelf */

const OWN = "Yours";

/** @type {Shelf} */
let shelf;
let group = "";
const [tabs, grid] = [
  h("div", { class: "segmented", role: "group", "aria-label": "Kinds of data" }),
  h("div", { class: "thumbnails" }),
];
const uploading = h("span", {}, "Upload a file");
const upload = h(
  "label",
  { class: "button", title: "CSV, TSV, text or .xlsx. You can also drop it on the page." },
  icon("upload"),
  uploading,
  fileInput("file", "Upload a file"),
);
const paste = h(
  "button",
  {
    title: "Paste a table from a spreadsheet or a page",
    onclick: () => showPasteDialog(openPastedTable),
  },
  "Paste",
);
const root = h(
  "div",
  { class: "lp picker" },
  tabs,
  grid,
  h("div", { class: "own" }, upload, paste),
);
const [redrawn, moved] = [watcher(), watcher()];

/** @param {"file" | "test"} role @param {string} label */
function fileInput(role, label) {
  const input = h("input", { type: "file", class: "unseen", "aria-label": label });
  input.addEventListener("change", async () => {
    const [file] = input.files ?? [];
    if (file) await open(file, file.name, role);
    input.value = ""; // so that the same file, saved again, can be chosen again
  });
  return input;
}

/** Open a table or a saved scene. @param {Blob} file @param {string} name @param {"file" | "test"} role */
async function open(file, name, role = "file") {
  if (/\.json$/i.test(name)) return openScene(file, director);
  const error = await openTable(file, name, role);
  if (error) banner.say(error);
}

/** Returns why the table was refused, or "". @param {Blob} file @param {string} name @param {"file" | "test"} role */
async function openTable(file, name, role) {
  const megabytes = (/** @type {number} */ bytes) =>
    `${Math.ceil(bytes / 2 ** 20).toLocaleString("en-US")} MB`;
  if (file.size > shelf.mostBytes)
    return `The file is ${megabytes(file.size)}, and the limit is ${megabytes(shelf.mostBytes)}. Keep fewer rows or columns.`;
  setText(uploading, "Reading…");
  try {
    // A copy, since the file on disk may change or go.
    const bytes = await file.arrayBuffer().catch(() => null);
    if (!bytes) return "That file cannot be read. If it is a folder, choose a file inside it.";
    const content = new Blob([bytes]);
    const id = await desk.upload(content);
    void keep(id, name, content);
    const error = await director.change(
      role === "file" ? { data: "file", file: id } : { test: id },
    );
    if (error) await discardUnused(id);
    return error;
  } catch (error) {
    return reason(error);
  } finally {
    setText(uploading, "Upload a file");
  }
}

/** @param {string} text */
const openPastedTable = (text) => openTable(new Blob([text]), "Pasted table", "file");

/** @param {Source} source */
function thumbnail({ name, title, about, points, worded }) {
  const size = points.length > 30 ? 4.2 : 11;
  const marks = [];
  for (let k = 0; k < points.length; k += 3) {
    const [x, y] = [1.2 * points[k], 100 - points[k + 1]];
    const corners = shapeOf(points[k + 2]).map((out, j) => (j % 2 ? y : x) + size * out);
    const outline = corners.length
      ? `M${corners}z`
      : `M${x - size} ${y}a${size} ${size} 0 1 0 0-.1z`;
    marks.push(`<path d="${outline}" fill="var(--${colourName(points[k + 2])})"/>`);
  }
  const picture = points.length
    ? h("span", { "aria-hidden": "true" })
    : worded
      ? h("span", { class: "quote", "aria-hidden": "true" }, "“Aa”")
      : icon("add");
  if (points.length) picture.innerHTML = `<svg viewBox="-20 -20 160 140">${marks.join("")}</svg>`;
  const onclick = () => director.change({ data: name });
  return h(
    "button",
    { title: about, "aria-pressed": `${name === shelf.data}`, onclick },
    picture,
    h("span", {}, title),
  );
}

/** @param {"file" | "test"} role */
function fileRow(role) {
  const [id, name] = [shelf[role], h("span", {}, "Your file")];
  if (!id)
    return h("label", { class: "button" }, "Add a test file", fileInput(role, "Add a test file"));
  void find(id).then((kept) => kept && setText(name, kept.name));
  const chosen = role === "file" && shelf.data === "file";
  const close = async () => {
    const isAlsoInOtherRole = shelf.file === shelf.test;
    const isChosen = director.requestedSettings.data === "file";
    const error = await director.change(
      role === "test" ? { test: "" } : { file: "", ...(isChosen && { data: "blobs" }) },
    );
    if (!error && !(role === "test" && isAlsoInOtherRole))
      await Promise.all([forget(id), deleteDrafts(id)]);
  };
  const onclick = () => director.change({ data: "file" });
  return h(
    "div",
    { class: "file" },
    h(
      "button",
      { "aria-pressed": `${chosen}`, onclick },
      role === "test" && h("small", {}, "test"),
      name,
    ),
    iconButton(
      "close",
      `Remove the ${role === "test" ? "test " : ""}file`,
      "Remove it from this browser",
      close,
    ),
  );
}

function draw() {
  const { sources, data, file, test } = shelf;
  if (moved(data, file)) group = sources.find(({ name }) => name === data)?.group ?? OWN;
  if (!tabs.children.length) {
    const groups = [...new Set(sources.map((source) => source.group))];
    fill(
      tabs,
      ...groups.map((name) =>
        h(
          "button",
          {
            value: name,
            onclick: () => {
              group = name;
              draw();
            },
          },
          name,
        ),
      ),
    );
  }
  for (const tab of tabs.querySelectorAll("button"))
    setAttribute(tab, "aria-pressed", tab.value === group);
  if (!redrawn(group, data, file, test)) return;
  const focused = [...grid.children].indexOf(document.activeElement ?? root);
  const files = file
    ? [fileRow("file"), data === "file" && fileRow("test")]
    : [h("small", {}, "Draw points by hand, or bring a table with a row for each point.")];
  fill(
    grid,
    ...sources.filter((source) => source.group === group).map(thumbnail),
    group === OWN && h("div", { class: "files" }, ...files),
  );
  /** @type {HTMLElement | undefined} */ (grid.children[focused])?.focus();
}

addEventListener(
  "dragover",
  (event) => event.dataTransfer?.types.includes("Files") && event.preventDefault(),
);
addEventListener("drop", (event) => {
  const [file] = event.dataTransfer?.files ?? [];
  if (!file) return;
  event.preventDefault();
  void open(file, file.name);
});
addEventListener("paste", async (event) => {
  const text = event.clipboardData?.getData("text") ?? "";
  const typing = event.target instanceof Element && event.target.closest("input, textarea");
  if (typing || !text.trim().includes("\n")) return;
  const error = await openPastedTable(text);
  if (error) showPasteDialog(openPastedTable, text, error);
});

/** Streamlit calls this on each rerun. @param {{ parentElement: HTMLElement, data: Shelf }} component */
export function render({ parentElement, data }) {
  if (root.parentElement !== parentElement) parentElement.append(root);
  shelf = data;
  draw();
}
