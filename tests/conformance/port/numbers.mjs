// Reading numbers, and comparing them by the doubles recipe of docs/verify.md.

const TOLERANCE = 1e-9;

export function parseNumber(text) {
  if (typeof text === "number") return text;
  const slash = text.indexOf("/");
  if (slash < 0) return Number(text);
  return Number(text.slice(0, slash)) / Number(text.slice(slash + 1));
}

/** A threshold that can be switched off: left out it takes its default, and null is off. */
export function parseThreshold(given, fallback) {
  if (given === undefined) return fallback;
  return given === null ? null : parseNumber(given);
}

export function sum(numbers) {
  let total = 0;
  for (const x of numbers) total += x;
  return total;
}

export const zeros = (length) => new Array(length).fill(0);

export const indices = (length) => Array.from({ length }, (_, i) => i);

/** -1, 0 or 1, for masses, costs, distances and the like. */
export function compareAmounts(a, b) {
  if (a === b || Math.abs(a - b) <= TOLERANCE * Math.min(Math.abs(a), Math.abs(b))) return 0;
  return a < b ? -1 : 1;
}

/** -1, 0 or 1, for entropies and what is made from them. */
export function compareScores(a, b) {
  return Math.abs(a - b) <= TOLERANCE ? 0 : compareAmounts(a, b);
}

export const atMost = (a, b) => compareAmounts(a, b) <= 0;
export const atLeast = (a, b) => compareAmounts(a, b) >= 0;
export const below = (a, b) => compareAmounts(a, b) < 0;
export const above = (a, b) => compareAmounts(a, b) > 0;

/** The items that tie for the largest key, in their order. */
export function largest(items, key, compare = compareAmounts) {
  const keys = items.map(key);
  let best = -Infinity;
  for (const value of keys) if (value > best) best = value;
  return items.filter((_, i) => compare(keys[i], best) === 0);
}

export function smallest(items, key, compare = compareAmounts) {
  return largest(items, (item) => -key(item), compare);
}

/** The position of the first largest amount. */
export function argmax(amounts) {
  return largest(indices(amounts.length), (i) => amounts[i])[0];
}

/** The cut between low < high, nudged so that a value exactly midway goes left. */
export function midpoint(low, high) {
  const cut = (low + high) / 2 + 1e-15 * Math.max(Math.abs(low), Math.abs(high));
  return cut < high ? cut : low;
}
