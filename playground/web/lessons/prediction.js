/** A prediction: the reader commits to a choice or a number, and then the model shows the answer. */
import { h, setText } from "../lib/dom.js";
import { typed } from "../lib/format.js";
import { icon } from "../lib/icons.js";
import { recall, remember } from "../lib/memory.js";
import { reason } from "../net/desk.js";
import { banner } from "../views/banner.js";
import { inline, written } from "./prose.js";

/** @import { Challenge, Mark, Response, Sitting } from "./types.js" */

/** @type {Record<string, string>} */
const SIGNS = { percent: "%", degrees: "°" };

/**
 * Only the first guess counts. A stored one is displayed at once.
 * @param {Sitting} sitting
 * @param {(mark: Mark, response: Response) => string} displayMark  returns the verdict
 */
function createMarker({ app, guide, lesson, number, comparison, show, finish }, displayMark) {
  let isSent = false;

  function displayResponse() {
    const [mark, response] = [guide.getMark(lesson, number), guide.getResponse(lesson, number)];
    if (!mark || !response) return;
    isSent = true;
    const tone = response.guess === null ? "shown" : mark.right ? "right" : "wrong";
    finish(tone, displayMark(mark, response), mark.explain);
  }

  /** @param {number | null} guess  null reveals the answer @param {string} [text]  as it was typed */
  async function submit(guess, text) {
    if (isSent) return;
    isSent = true;
    try {
      await app.director.waitForChanges(); // such as a weight that was typed just before
      await guide.submit(lesson, number, { guess, text, shown: app.director.snapshot });
      displayResponse();
      await show();
    } catch (error) {
      banner.say(reason(error));
      isSent = false;
    }
  }

  return { submit, start: displayResponse, reveal: () => submit(null), draw: comparison.draw };
}

/** @param {Sitting} sitting @returns {Challenge} */
export function choice(sitting) {
  const { submit, ...marker } = createMarker(sitting, (mark, { guess }) => {
    for (const [k, button] of buttons.entries()) {
      const tone = k === mark.choice ? "right" : k === guess ? "wrong" : "";
      Object.assign(button, { ariaDisabled: "true", className: tone });
      if (tone) button.append(icon(tone === "right" ? "tick" : "close"));
    }
    const answer = h("span", { class: "unseen" }, " (the answer)");
    buttons[mark.choice].append(answer);
    return guess === null ? "" : mark.right ? "Right." : "Not this time.";
  });
  const buttons = sitting.card.choices.map((prose, k) =>
    h("button", { onclick: () => submit(k) }, h("span", {}, ...inline(prose.flat()))),
  );
  const element = h(
    "div",
    { class: "choices", role: "group", "aria-label": "Choices" },
    ...buttons,
  );
  return { element, ...marker };
}

/** @param {Sitting} sitting @returns {Challenge} */
export function estimate(sitting) {
  const { card, lesson, number } = sitting;
  const sign = SIGNS[card.unit ?? ""] ?? "";
  const draftKey = `lesson draft ${lesson.name} ${number}`;
  const input = h("input", {
    "aria-label": "Your answer",
    "aria-description": card.precision,
    autocomplete: "off",
    value: recall(draftKey) ?? "",
    oninput: ({ target }) => remember(draftKey, target.value),
  });
  const [check, note] = [h("button", {}, "Check"), h("small", { role: "status" }, card.precision)];
  const { submit, ...marker } = createMarker(sitting, (mark, { guess, text = "" }) => {
    const className = guess === null ? "" : mark.right ? "right" : "wrong";
    Object.assign(input, { readOnly: true, className, value: text, ariaInvalid: null });
    [check.hidden, note.hidden, element.hidden] = [true, true, guess === null];
    remember(draftKey, null);
    return `${mark.right ? "Right:" : "The answer is"} ${written(mark)}.`;
  });
  const onsubmit = (/** @type {SubmitEvent} */ event) => {
    event.preventDefault();
    const guess = typed(input.value.replace(sign, ""));
    input.ariaInvalid = `${Number.isNaN(guess)}`;
    setText(note, Number.isNaN(guess) ? "Type a number, such as −0.5 or 3/4." : card.precision);
    if (!Number.isNaN(guess)) void submit(guess, input.value);
  };
  /** @type {HTMLElement} */
  const element = h("form", { class: "estimate", onsubmit }, input, sign, check, note);
  return { element, ...marker };
}
