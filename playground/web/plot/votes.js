/** The classifier as weighted voting: a typed text, each word's vote, and their sum as a waterfall. */
import { fill, h, setText, watcher } from "../lib/dom.js";
import { number, typed } from "../lib/format.js";
import { extent, linear } from "../lib/scales.js";
import { desk } from "../net/desk.js";
import { Query } from "../state/query.js";
import { banner } from "../views/banner.js";

/**
 * @typedef {object} Votes  what `playground/scene/words.py` sends
 * @property {string} text
 * @property {[text: string, vote: number | null][]} pieces
 * @property {{ term: string, vote: number, weight?: number, value?: number }[]} bars
 * @property {number} bias
 * @property {number} score
 * @property {number} prediction
 * @property {string | null} example
 * @property {number[] | null} weights
 */

const MOST_TYPED = 2000;

/** @param {number} vote */
const signed = (vote) => `${vote > 0 ? "+" : ""}${number(vote, 3)}`;
/** @param {number} vote */
const side = (vote) => `--side: var(--class${+(vote > 0)})`;

/** @param {import("../types.js").App} app */
export function votes({ stage, director }) {
  /** @type {Query<Votes>} */
  const query = new Query(stage, "votes");
  const write = (/** @type {string} */ say) => stage.choose({ say });
  const box = h("textarea", {
    rows: 2,
    maxlength: MOST_TYPED,
    "aria-label": "Your text",
    placeholder: "Type a review or a message",
    oninput: ({ target }) => write(target.value),
  });
  const [marked, fall, verdict, weights] = [
    h("p", { class: "marked" }),
    h("div", { class: "waterfall" }),
    h("p", { class: "verdict", "data-testid": "verdict" }),
    h("div", { class: "fields" }),
  ];
  const quote = h("span");
  const borrow = h(
    "button",
    { class: "link", onclick: () => write(query.reply?.example ?? "") },
    "Show its votes",
  );
  const inHand = h("p", { class: "in-hand" }, h("b", {}, "In hand: "), quote, borrow);
  const [arrived, renamed] = [watcher(), watcher()];
  /** @type {HTMLInputElement[]} */
  let inputs = [];
  /** Whether a typed weight is still on its way, so that `query.reply` is older than `inputs`. */
  let hasPendingEdit = false;

  /** The weights that a person sets are where the run starts. @param {number} k @param {string} text */
  const edit = (k, text) => {
    if (Number.isNaN(typed(text)))
      return banner.say(`“${text.slice(0, 40)}” is not a weight. Type a number such as 0.5.`);
    const requested = director.requestedSettings.start?.split(",").map(Number);
    const isRequestedNewer =
      (hasPendingEdit || director.opening) && requested?.length === inputs.length;
    const start = (isRequestedNewer ? requested : (query.reply?.weights ?? []))
      .with(k, typed(text))
      .join();
    hasPendingEdit = true;
    void director.change(
      { start, ...(!("start" in director.settings) && { algorithm: "perceptron" }) },
      0,
    );
  };

  /** @param {Votes} reply */
  function show({ pieces, bars, bias, score, prediction }) {
    const { classes } = stage.scene.data;
    const strongest = Math.max(...pieces.map(([, vote]) => Math.abs(vote ?? 0))) || 1;
    const words = pieces.map(([text, vote]) => {
      const strength = `--strength: ${Math.round(10 + (34 * Math.abs(vote ?? 0)) / strongest)}%`;
      const pair = !/\p{L}|\p{N}/u.test(text);
      return vote
        ? h(
            "ruby",
            { class: pair && "pair", style: `${side(vote)}; ${strength}` },
            h("span", {}, text),
            h("rt", {}, signed(vote)),
          )
        : text;
    });
    fill(marked, ...words);

    const steps = [{ term: "bias", vote: bias }, ...bars];
    let sum = 0;
    const ends = steps.map(({ vote }) => {
      sum += vote;
      return [sum - vote, sum];
    });
    const x = linear(...extent([0, ...ends.flat()]), 2, 98);
    /** @param {string} name @param {string} working @param {number[]} span @param {number} vote */
    const row = (name, working, [from, to], vote) => {
      const bar = h("i", {
        style: `${side(vote)}; left: ${Math.min(x(from), x(to))}%; width: ${Math.abs(x(to) - x(from))}%`,
      });
      return h(
        "div",
        {},
        h("span", {}, name),
        h("small", {}, working),
        h("span", { class: "track", style: `--zero: ${x(0)}%` }, bar),
        h("b", {}, signed(vote)),
      );
    };
    const rows = steps.map((step, k) =>
      row(
        step.term,
        "weight" in step ? `${number(step.value ?? 0, 2)} × ${number(step.weight ?? 0, 3)}` : "",
        ends[k],
        step.vote,
      ),
    );
    fill(fall, ...rows, row("score z", "", [0, score], score));
    fill(
      verdict,
      `z = ${number(score)}, so the vote is `,
      h("b", { style: side(prediction) }, classes[prediction]),
    );
  }

  const element = h(
    "div",
    { class: "votes", hidden: true },
    box,
    marked,
    fall,
    verdict,
    weights,
    inHand,
  );
  return {
    element,
    draw() {
      const { shown, scene } = stage;
      element.hidden = stage.lens.info.kind !== "votes" || Boolean(scene.obstacle);
      if (element.hidden) return element.removeAttribute("aria-busy");
      const text = stage.options.say?.slice(0, MOST_TYPED) ?? null;
      const reply = query.ask({
        line: shown.subject,
        text,
        example: shown.hand.length === 1 ? shown.hand[0] : null,
      });
      box.readOnly = borrow.hidden = weights.inert = desk.recorded;
      element.ariaBusy = `${!query.fresh}`;
      hasPendingEdit &&= director.opening || !query.fresh;
      if (!reply || !arrived(reply, hasPendingEdit)) return;
      if (document.activeElement !== box) box.value = text ?? reply.text;
      show(reply);
      setText(quote, reply.example ?? "");
      inHand.style.visibility = reply.example === null ? "hidden" : "";
      if (renamed(reply.weights ? `${scene.data.features}` : "")) {
        const names = reply.weights ? [...scene.data.features, "bias"] : [];
        inputs = names.map((name, k) =>
          h("input", {
            "aria-label": `Weight of ${name}`,
            "data-committed": "true",
            oninput: ({ target }) => (target.dataset.committed = "false"),
            onchange: ({ target }) => {
              target.dataset.committed = `${!Number.isNaN(typed(target.value))}`;
              edit(k, target.value);
            },
          }),
        );
        fill(weights, ...names.map((name, k) => h("label", {}, h("small", {}, name), inputs[k])));
      }
      for (const [k, input] of inputs.entries())
        if (!hasPendingEdit && document.activeElement !== input)
          input.value = number(reply.weights?.[k] ?? NaN, 4);
    },
  };
}
