/** A whole scene as one JSON file. docs/sharing.md gives the format. */
import { Refusal, reason } from "../net/desk.js";
import { packFile, receiveFile } from "../net/packing.js";
import { find } from "../net/vault.js";
import { hrefOf } from "../state/address.js";
import { banner } from "../views/banner.js";

/** @import { Snapshot } from "../state/address.js" */
/** @import { Settings } from "../types.js" */
/** @typedef {Record<string, { name: string, content: string }>} Files  packed, by their ids */

const FORMAT = "linear-playground scene";
const VERSION = 1;
const MOST_BYTES = 300 * 2 ** 20;
const MOST_SPELT = 200_000; // characters of the settings and the view

/** The files that these settings read. @param {Settings} settings */
export async function filesOf({ data, file, test }) {
  const ids = data === "file" ? [file, test].filter(Boolean) : [];
  return (await Promise.all(ids.map(find))).map((kept) => {
    if (kept) return kept;
    throw new Refusal("This browser no longer holds the data file. Upload it again.");
  });
}

/** @param {Snapshot} snapshot */
export async function sceneFile({ settings, view: { present, embed, ...view }, edits }) {
  /** @type {Files} */
  const files = {};
  for (const { id, name, content } of await filesOf(settings))
    files[id] = { name, content: await packFile(content) };
  const scene = { format: FORMAT, version: VERSION, settings, view, edits, files };
  return new Blob([JSON.stringify(scene, null, 2), "\n"], { type: "application/json" });
}

/** Whatever is wrong with it is said, and what is on show then stays.
 * @param {Blob} file @param {import("../state/director.js").Director} director */
export async function openScene(file, director) {
  try {
    if (file.size > MOST_BYTES) throw new Refusal("It is over the limit of 300 MB.");
    const { files, ...snapshot } = readScene(await file.text());
    for (const [id, { name, content }] of Object.entries(files))
      await receiveFile(id, name, content);
    await director.visit(hrefOf(snapshot));
  } catch (error) {
    banner.say(`That scene cannot be opened. ${reason(error)}`);
  }
}

/** @param {unknown} value @param {(item: any) => boolean} fits */
const isTableOf = (value, fits) =>
  typeof value === "object" &&
  value !== null &&
  !Array.isArray(value) &&
  Object.values(value).every(fits);
/** @param {unknown} value */
const isText = (value) => typeof value === "string";

/** @param {string} text @returns {Snapshot & { files: Files }} */
function readScene(text) {
  let scene;
  try {
    scene = JSON.parse(text);
  } catch {
    throw new Refusal("It is not whole JSON, so it may be damaged or cut short.");
  }
  if (scene?.format !== FORMAT)
    throw new Refusal("It was not saved by Linear Playground. To open data, save it as CSV.");
  const { version, settings, view = {}, edits = "", files = {} } = scene;
  if (Number.isInteger(version) && version > VERSION)
    throw new Refusal(
      `It is in format ${version}, from a newer Linear Playground. This one reads format ${VERSION}: update it.`,
    );
  /** @param {unknown} table */
  const spelt = (table) =>
    isTableOf(table, (it) => isText(it) || typeof it === "number") &&
    JSON.stringify(table).length < MOST_SPELT;
  const good = {
    version: version === VERSION,
    settings: spelt(settings),
    view: spelt(view),
    edits: isText(edits) && /^(split:[\da-z-]*;)?[\d.,;e+-]*$/.test(edits),
    files: isTableOf(files, (it) => isText(it?.name) && isText(it.content)),
  };
  const damaged = Object.entries(good).find(([, fine]) => !fine);
  if (damaged) throw new Refusal(`Its “${damaged[0]}” is missing or damaged.`);
  return { settings, view, edits, files };
}
