/** Numbers as a person reads them. */

const grouped = new Intl.NumberFormat("en-US");

/** @param {number} value */
export const whole = (value) => (Number.isFinite(value) ? grouped.format(value) : "–");

/** @param {number} share */
export function percent(share) {
  if (!Number.isFinite(share)) return "–";
  const rounded = (100 * share).toFixed(1);
  return `${rounded === "100.0" ? (share < 1 ? ">99.9" : "100") : rounded}%`;
}

/**
 * Rounded to `digits`, unless two more would make it exact, as a sum done on paper often is.
 * @param {number} value
 */
export function number(value, digits = 5) {
  if (Number.isNaN(value) || value === undefined) return "–";
  if (!Number.isFinite(value)) return value > 0 ? "∞" : "−∞";
  const longer = Number(value.toPrecision(digits + 2));
  const exact = digits >= 5 && Math.abs(longer - value) <= 1e-13 * Math.abs(value);
  const rounded = exact ? longer : Number(value.toPrecision(digits));
  const size = Math.abs(rounded);
  const isExponential = size && (size < 1e-4 || size >= 10 ** (Math.max(digits, 5) + 2));
  // Zeros that only pad a rounded number to its decimal point would be false digits.
  const positional = !exact && size >= 10 ** digits ? Math.round(value) : rounded;
  const text = isExponential ? rounded.toExponential() : `${positional}`;
  return text.replace("e+", "e").replaceAll("-", "−");
}

/** What a person typed, or NaN. A comma may be the decimal point, and 1/2 is a number.
 * @param {string} text @returns {number} */
export function typed(text) {
  const plain = text.trim().replace("−", "-");
  if (plain.split("/").length === 2)
    return typed(
      `${plain
        .split("/")
        .map(typed)
        .reduce((top, under) => top / under)}`,
    );
  const ambiguous = /^-?[1-9]\d{0,2},\d{3}$/.test(plain);
  const value = plain === "" || ambiguous ? NaN : Number(plain.replace(",", "."));
  return Math.abs(value) <= 1e15 ? value : NaN;
}

/**
 * The formats that a story's slot may name, as in «z:p».
 * @type {Record<string, (value: number, data: import("../types.js").Description) => string>}
 */
export const FORMATS = {
  "": (value) => number(value),
  p: (value) => (value < 0 ? `(${number(value)})` : number(value)),
  n: whole,
  "%": percent,
  "+": (sign) => (sign > 0 ? "+1" : "−1"),
  s: (sign) => (sign > 0 ? "(+1)" : "(−1)"),
  c: (k, { classes }) => classes[Math.max(k, 0)],
  f: (j, { features }) => features[j],
  r: (row, { noun }) => `${noun} ${whole(row)}`,
};
