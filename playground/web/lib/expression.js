/** Evaluate the expression trees of `playground/scene/expressions.py`. */

/** @typedef {number | [string, ...any[]]} Tree */

/** NumPy's ufuncs, by name. @type {Record<string, (a: number, b: number) => number>} */
const UFUNCS = {
  add: (a, b) => a + b,
  subtract: (a, b) => a - b,
  multiply: (a, b) => a * b,
  divide: (a, b) => a / b,
  power: (a, b) => a ** b,
  negative: (a) => -a,
  absolute: Math.abs,
  maximum: Math.max,
  minimum: Math.min,
  exp: Math.exp,
  log: Math.log,
  log1p: Math.log1p,
  sqrt: Math.sqrt,
  less: (a, b) => +(a < b),
  less_equal: (a, b) => +(a <= b),
  greater: (a, b) => +(a > b),
  greater_equal: (a, b) => +(a >= b),
};

/** @param {Tree} tree @param {number[]} values the formula's arguments @returns {number} */
export function evaluate(tree, ...values) {
  if (typeof tree === "number") return tree;
  const [name, first, second] = tree;
  if (name === "argument") return values[first];
  const a = evaluate(first, ...values);
  return UFUNCS[name](a, second === undefined ? a : evaluate(second, ...values));
}
