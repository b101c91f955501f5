/** @import { Snapshot } from "../state/address.js" */
/** @import { View } from "../types.js" */

/**
 * What `playground/lessons` sends.
 *
 * @typedef {{ value: number | string, unit?: string }} Value
 * @typedef {(Value & { styles: string[] })[][]} Prose  paragraphs, each a row of runs
 * @typedef {{ name: string, label: string, help: string, options: string[][] }} Control
 *
 * @typedef {object} Outline
 * @property {string} name
 * @property {string} title
 * @property {string} summary
 * @property {string} group
 * @property {number} minutes
 * @property {string[]} slides  their titles
 * @property {string} source  the file, which goes with every question about it
 *
 * @typedef {object} Card  a slide, as it is before the reader answers
 * @property {"reading" | "choice" | "number" | "task"} kind
 * @property {string} title
 * @property {string} tool
 * @property {Snapshot} scene
 * @property {Snapshot} outcome
 * @property {Control[]} controls
 * @property {Prose} text
 * @property {Prose} ask
 * @property {Prose} hint
 * @property {Prose[]} choices
 * @property {string | null} unit  of the number that it asks for
 * @property {string} precision  a sentence on how close that number must be
 *
 * @typedef {Value & { right: boolean, choice: number, explain: Prose, outcome: Snapshot }} Mark
 * @typedef {{ key: string, label: string, sign: string, now: Value, wanted: Value, met: boolean }} Gauge
 * @typedef {{ met: boolean, goals: Gauge[], astray: string, explain: Prose | null }} Check
 *
 * @typedef {object} Response  what is stored of the reader's answer to a slide
 * @property {number | null} guess  null for a task, and for a prediction that was only revealed
 * @property {Snapshot} shown  the scene on which the guess was made, or the task was met
 * @property {string} [text]  the guess as it was typed
 * @property {boolean} [helped]  whether "Show me" met the task
 *
 * @typedef {View & { start?: () => void, reveal: () => Promise<void> }} Challenge
 * @typedef {View & { start: () => void, reveal: () => Promise<boolean> }} SlideView
 *   `start` is called once it is in the page. `reveal` gives false if there was nothing to reveal
 *
 * @typedef {object} Sitting  what a prediction or a task is given
 * @property {import("../types.js").App} app
 * @property {Card} card
 * @property {import("./guide.js").Guide} guide
 * @property {Outline} lesson
 * @property {number} number  the slide's, from 1
 * @property {{ show: (sentence: string) => void }} notice
 * @property {{ draw: () => void }} comparison
 * @property {() => unknown} show  take the playground to the slide's outcome
 * @property {(tone: string, verdict: string, explain: Prose) => void} finish
 * @property {() => void} retract  remove the verdict and the explanation
 */
export {};
