/**
 * What Python sends. `playground/scene` writes each of these.
 *
 * @typedef {Record<string, string>} Settings  as the URL spells them
 * @typedef {Record<string, number>} Slots
 * @typedef {{ w1: number, w2: number, b: number }} Line  in the units that the algorithm sees
 * @typedef {Float64Array} Model  each line's weights and then its bias: one line, or one for each class
 * @typedef {{ x: Float64Array, y: Float64Array }} Table  a curve to interpolate
 * @typedef {{ ids: Int32Array, alpha: Float64Array }} Multipliers
 *
 * @typedef {object} Recipe  all that the server needs to make a scene
 * @property {Settings} link
 * @property {string} edits
 * @property {Record<number, number>} picks
 *
 * @typedef {object} Page  frames, one in each row of `table`
 * @property {string} key
 * @property {Frame["kind"]} kind
 * @property {string[]} names
 * @property {Float64Array} table
 * @property {string[]} cases
 * @property {Model} [lines]  a model for each frame; texts have none
 * @property {Model} [old]  the model before each step, where it can be drawn
 * @property {Int32Array} [hand]
 * @property {Multipliers} [support]
 *
 * @typedef {object} Frame  one line, with every number that goes with it
 * @property {"step" | "optimum" | "hand" | "comparison"} kind
 * @property {string} told  which of the story's cases tells it
 * @property {Slots} at
 * @property {Model} [lines]
 * @property {Model} [old]
 * @property {number[] | Slots} subject  how a question names it: by its numbers, or by its step
 * @property {number[]} hand  the ids of the examples in hand
 * @property {Map<number, number>} [support]  α by id, where it is not the run's
 * @property {string} [caption]  which classifier a comparison frame is
 *
 * @typedef {{ title: string, sentence: string, lines: [string, string][] }} Passage
 * @typedef {{ label: string, change: Settings }} Offer
 * @typedef {{ kind: string, sentence: string, offers: Offer[] }} Ending
 * @typedef {{ updates: number, reached: number, ending: Ending | null, journal?: Multipliers }} Progress
 *
 * @typedef {object} Story
 * @property {string[]} layers
 * @property {Record<string, Passage>} cases
 * @property {Passage[]} classCases  with many classes, the kinds of step of one class's line
 * @property {Slots} facts
 * @property {string} objective
 * @property {string} loss  its title
 * @property {string} lossName
 * @property {number} pace
 * @property {number} stepsPerPass
 * @property {boolean} fires
 * @property {boolean} takesPicks
 * @property {Table} ramp
 *
 * @typedef {object} Description
 * @property {string[]} classes  of two, the second is positive
 * @property {string[]} features
 * @property {number[]} counts
 * @property {number} total
 * @property {number} tested
 * @property {number} hiddenCount  drawn points whose class is beyond the number of classes
 * @property {number[]} centre
 * @property {number[]} spread
 * @property {boolean} standardised
 * @property {boolean} swapped
 * @property {number[]} shown  the two features that are plotted against each other
 * @property {number} lines  in a model
 * @property {boolean} planar  whether the points have just two columns of their own
 * @property {boolean} simple  whether the model is one straight line in that plane
 * @property {boolean} worded
 * @property {number} picture  the width of each example as a picture, or 0
 * @property {string} noun  what a point is called, before its number
 * @property {number} edge  training sees no point whose first feature is above it
 * @property {number} firstNewId
 * @property {number} firstNewRow
 *
 * @typedef {object} Columns  the points, in their own units
 * @property {Float64Array} x1
 * @property {Float64Array} x2
 * @property {Int8Array} k  the class
 * @property {Float64Array} [features]  row by row, as the algorithm sees them
 * @property {Int32Array} ids
 * @property {Int32Array} rows
 * @property {Int8Array} held
 *
 * @typedef {object} LensInfo
 * @property {string} name
 * @property {string} kind
 * @property {string} title
 * @property {string} note
 * @property {string[]} [axes]
 * @property {Float64Array} [u]
 * @property {Float64Array} [v]
 * @property {Float64Array} [probes]  the features at (0, 0), (1, 0) and (0, 1)
 * @property {number[][]} [shapes]  each class's mean, then the matrix of its ellipse
 *
 * @typedef {object} Scene
 * @property {LensInfo[]} lenses
 * @property {Recipe} recipe
 * @property {Columns} points
 * @property {Description} data
 * @property {Story} story
 * @property {Page | null} optimum
 * @property {string} verdict  what the optimum is or why there is none; empty until it is solved
 * @property {string} obstacle  why nothing can be trained, if that is so
 * @property {Page[]} pages
 * @property {Progress} progress
 * @property {number} page  updates in a page
 * @property {number} rounding
 *
 * @typedef {{ element: HTMLElement, draw: () => void }} View
 *
 * @typedef {object} App  what every view is given
 * @property {import("./state/stage.js").Stage} stage
 * @property {import("./state/playhead.js").Playhead} playhead
 * @property {import("./state/editor.js").Editor} editor
 * @property {import("./state/hand.js").Hand} hand
 * @property {import("./state/director.js").Director} director
 */
export {};
