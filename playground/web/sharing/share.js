/** The Share dialog: a link or a frame, with the parts to hide; and saving and opening a scene. */
import { copyText } from "../lib/clipboard.js";
import { dialog } from "../lib/dialog.js";
import { download, fill, h, segmented } from "../lib/dom.js";
import { icon } from "../lib/icons.js";
import { latestOnly, reason } from "../net/desk.js";
import { PARTS } from "../state/address.js";
import { frameOf, linkTo } from "./link.js";
import { openScene, sceneFile } from "./scene.js";

const KINDS = { link: "Link", present: "For a projector", embed: "For a course page" };
const LOCAL =
  "The app is running on this computer, so the link opens only here. On any other server, everything from the ? on gives the same scene.";
const LOCAL_FRAME = "The app is running on this computer, so the frame shows only here.";
const MIXED_CONTENT =
  "This server uses HTTP, and a course page on HTTPS, as most are, will block a frame from it on your students' computers. Serve the app over HTTPS, give a link instead, or upload the file from Export → Web page.";

/** @param {import("../types.js").App} app */
export async function showSharing({ stage, director, playhead }) {
  if (playhead.playing) playhead.pause();
  await director.waitForChanges();
  const { page } = stage;
  const { settings, view, edits } = director.snapshot;
  const uploaded = settings.data === "file";
  let kind = "link";

  /** @param {string} label @param {boolean} checked */
  const tick = (label, checked) => {
    const box = h("input", { type: "checkbox", checked, onchange: refresh });
    return { box, element: h("label", {}, box, label) };
  };
  const shown = Object.entries(PARTS).map(([part, title]) => ({
    part,
    ...tick(title, !stage.hides(part)),
  }));
  const withFile = tick(
    "Put my data file in the link. Whoever has the link can read all of it.",
    false,
  );
  const kinds = segmented("Kind of link", KINDS, (chosen) => {
    // A frame is narrow, so it starts without the sidebar.
    if ((chosen === "embed") !== (kind === "embed"))
      for (const { box } of shown.slice(0, 2)) box.checked = chosen !== "embed";
    kind = chosen;
    refresh();
  });
  const text = h("textarea", {
    rows: 3,
    readonly: true,
    "aria-label": "The link",
    onfocus: ({ target }) => target.select(),
  });
  const note = h("p", { role: "status" });
  const warning = h("p", { class: "warning", role: "alert", hidden: true }, MIXED_CONTENT);
  const copy = h("button", { class: "primary", autofocus: true, onclick: copyLink });

  function snapshot() {
    const hide = shown.flatMap(({ part, box }) => (box.checked ? [] : part)).join();
    const screen = {
      hide,
      present: kind === "present" ? "1" : "",
      embed: kind === "embed" ? "true" : "",
    };
    const all = Object.entries({ ...view, ...screen }).filter(([, value]) => value);
    return { settings, edits, view: Object.fromEntries(all) };
  }

  /** @param {string} sentence */
  const say = (sentence, refused = false) => {
    note.textContent = sentence;
    note.classList.toggle("refused", refused);
  };

  const work = latestOnly();
  function refresh() {
    kinds.show(kind);
    for (const { part, element } of shown) element.hidden = part === "menu" && kind !== "link";
    fill(copy, icon("share"), "Copy");
    void work(async () => {
      try {
        const link = await linkTo(page, snapshot(), withFile.box.checked);
        text.value = kind === "embed" ? frameOf(link) : link;
        const bare = uploaded && !withFile.box.checked;
        const isLocal = /^(localhost$|127\.|\[::1\])/.test(location.hostname);
        const isBlocked = kind === "embed" && location.protocol === "http:";
        say(
          bare
            ? "The link leaves out your file and your edits to it. It opens for whoever has uploaded the same file."
            : isLocal
              ? kind === "embed"
                ? LOCAL_FRAME
                : LOCAL
              : "The link holds the whole scene. Nothing is stored on the server.",
        );
        warning.hidden = !isBlocked;
      } catch (error) {
        text.value = "";
        say(reason(error), true);
      }
      copy.disabled = !text.value;
    });
  }

  /** @returns {Promise<void>} */
  async function copyLink() {
    if (await copyText(text.value, copy)) return fill(copy, icon("tick"), "Copied");
    text.focus();
    say("The browser would not copy it. It is selected: press Ctrl+C or ⌘C.", true);
  }

  const save = () =>
    sceneFile(snapshot()).then(
      (file) => download(file, `${settings.data}-${settings.algorithm}.scene.json`),
      (error) => say(reason(error), true),
    );
  const chooser = h("input", {
    type: "file",
    class: "unseen",
    accept: ".json",
    "aria-label": "Open a saved scene",
    onchange: ({ target }) => {
      box.close();
      return openScene(target.files[0], director);
    },
  });
  const box = dialog(
    "Share",
    kinds.element,
    h("div", { class: "address" }, text, copy),
    note,
    warning,
    ...(uploaded ? [withFile.element] : []),
    h("fieldset", {}, h("legend", {}, "Show"), ...shown.map(({ element }) => element)),
    h(
      "footer",
      {},
      h(
        "p",
        {},
        h("b", {}, "As a file"),
        h("small", {}, `The whole scene${uploaded ? ", with your data," : ""} in one JSON file.`),
      ),
      h("button", { onclick: save }, icon("download"), "Save the scene"),
      h("label", { class: "button" }, icon("upload"), "Open a scene", chooser),
    ),
  );
  box.classList.add("sharing");
  refresh();
}
