/** The keys of the Lessons page. A key that is handled here never reaches the player. */

const TEXT_FIELDS = "input, textarea, select";
/** @type {Record<string, -1 | 1>} */
const CLICKER_DIRECTIONS = { PageDown: 1, PageUp: -1 };

/**
 * Call this before the player's own `listenToKeys`, so that its listener runs first.
 * @param {import("./guide.js").Guide} guide
 * @param {ReturnType<typeof import("./card.js").card>} deck
 * @param {() => string} getView  "list", "card", or neither
 */
export function listenToLessonKeys({ app, library }, deck, getView) {
  /** @param {KeyboardEvent} event */
  function handleKey(event) {
    const { key = "", target, shiftKey } = event;
    const isWithin = (/** @type {string} */ selector) =>
      target instanceof Element && target.closest(selector);
    const hasControl = event.ctrlKey || event.metaKey;
    if (document.querySelector("dialog[open]")) return;
    if (getView() === "list" && !isWithin(TEXT_FIELDS)) {
      // The player would take the keys that scroll the list.
      if (key !== "Tab" && key !== "Escape") event.stopImmediatePropagation();
      if (hasControl && !shiftKey && key.toLowerCase() === "z") library.undoDeletion();
    }
    if (getView() !== "card" || hasControl || event.altKey) return;
    if (app.stage.options.present && key in CLICKER_DIRECTIONS) {
      event.preventDefault();
      event.stopImmediatePropagation();
      if (!event.repeat) deck.advance(CLICKER_DIRECTIONS[key]);
    }
    // On the plot's cursor, N goes to the next point.
    if (key.toLowerCase() === "n" && !isWithin(`${TEXT_FIELDS}, .cursor`))
      void deck.turn(shiftKey ? -1 : 1);
  }
  addEventListener("keydown", handleKey, true);
}
