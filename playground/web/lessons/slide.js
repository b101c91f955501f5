/** One slide: its text, what it asks of the reader, and the explanation that follows. */
import { fill, h, watcher } from "../lib/dom.js";
import { control } from "./controls.js";
import { createComparison, createNotice } from "./notice.js";
import { choice, estimate } from "./prediction.js";
import { paragraphs } from "./prose.js";
import { task } from "./task.js";

/** @import { Card, Outline, Sitting } from "./types.js" */

const CHALLENGES = { choice, number: estimate, task, reading: null };

/**
 * @param {import("./guide.js").Guide} guide @param {Outline} lesson @param {number} number
 * @param {Card} card @param {() => void} done
 * @returns {import("./types.js").SlideView}
 */
export function slide(guide, lesson, number, card, done) {
  const { app } = guide;
  const outcome = h("div", { class: "outcome", role: "status" });
  const notice = createNotice(() => guide.go(lesson, number));
  const comparison = createComparison(guide, lesson, number, notice);
  const reworded = watcher();
  let isFinished = false;
  /** @type {Sitting} */
  const sitting = {
    app,
    guide,
    lesson,
    number,
    card,
    notice,
    comparison,
    show: () => element.isConnected && !guide.heading && guide.go(lesson, number, "outcome"),
    finish(tone, verdict, explain) {
      if (!element.isConnected || !reworded(verdict, JSON.stringify(explain))) return;
      const [opening = h("p"), ...rest] = paragraphs(explain);
      if (verdict) opening.prepend(h("b", {}, verdict), " ");
      fill(outcome, opening, ...rest);
      // A task's numbers go on following the reader, and are read aloud only once.
      outcome.ariaLive = isFinished ? "off" : "polite";
      outcome.dataset.tone = tone;
      if (isFinished) return;
      isFinished = true;
      outcome.scrollIntoView({ block: "nearest" });
      done();
    },
    retract() {
      reworded();
      fill(outcome);
      delete outcome.dataset.tone;
    },
  };
  const challenge = CHALLENGES[card.kind]?.(sitting);
  const controls = card.controls.map((it) => control(app, it));
  const asked = [...paragraphs(card.ask), ...controls.map((it) => it.element), challenge?.element];
  /** @type {HTMLElement} */
  const element = h(
    "article",
    { "data-kind": card.kind },
    h("h2", { tabindex: -1 }, card.title || lesson.title),
    ...paragraphs(card.text),
    asked.some(Boolean) &&
      h(
        "section",
        { class: "challenge" },
        challenge && h("h3", {}, card.kind === "task" ? "Your turn" : "Predict"),
        ...asked,
      ),
    outcome,
    notice.element,
  );
  let isRevealed = false;
  return {
    element,
    start: () => (challenge ? challenge.start?.() : done()),
    async reveal() {
      if (!challenge || isRevealed || guide.getResponse(lesson, number)) return false;
      await challenge.reveal();
      isRevealed = card.kind === "task"; // whose response is stored only after its next check
      return true;
    },
    draw() {
      for (const view of controls) view.draw();
      if (!guide.heading) (challenge ?? comparison).draw();
    },
  };
}
