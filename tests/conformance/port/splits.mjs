// Dividing rows by an attribute: the sweep over cuts, the plain split, and shares.

import { conditionalEntropy } from "./information.mjs";
import { compareScores, midpoint, smallest, sum, zeros } from "./numbers.mjs";
import { classCounts, isNominal } from "./table.mjs";

/** Each place between distinct known values, ascending, with the class counts of its sides. */
export function sweep(table, rows, a) {
  const known = rows.filter((row) => row.values[a] !== null);
  known.sort((one, other) => one.values[a] - other.values[a]);

  const places = [];
  const left = zeros(table.classes.length);
  for (let i = 0; i < known.length - 1; i++) {
    left[known[i].label] += known[i].weight;
    const low = known[i].values[a];
    const high = known[i + 1].values[a];
    if (low < high) places.push({ low, high, at: i + 1, sides: [left.slice()] });
  }

  // The right sides are added up afresh: subtracting fractional weights would leave crumbs.
  const right = zeros(table.classes.length);
  let next = known.length - 1;
  for (const place of places.toReversed()) {
    for (; next >= place.at; next--) right[known[next].label] += known[next].weight;
    place.sides.push(right.slice());
  }
  return places;
}

/** The place whose sides leave the least entropy, or undefined when there is none. */
export function bestPlace(places) {
  const tied = smallest(places, (place) => conditionalEntropy(place.sides), compareScores);
  return tied[0];
}

/** The number of branches for known values. */
export function arity(table, split) {
  return split.cuts ? split.cuts.length + 1 : table.attributes[split.attribute].values.length;
}

/** The branch of a known value. */
export function branchOf(split, value) {
  if (!split.cuts) return value;
  return value <= split.cuts[0] ? 0 : 1;
}

/** The rows of each branch, and last those whose value is missing. */
export function partition(table, rows, split) {
  const blank = arity(table, split);
  const parts = Array.from({ length: blank + 1 }, () => []);
  for (const row of rows) {
    const value = row.values[split.attribute];
    parts[value === null ? blank : branchOf(split, value)].push(row);
  }
  return parts;
}

/** The plain split with its `parts` and their counts, or null if it is no candidate. */
export function plainSplit(table, rows, attribute) {
  const split = { attribute, cuts: null };
  if (!isNominal(table.attributes[attribute])) {
    const best = bestPlace(sweep(table, rows, attribute));
    if (!best) return null;
    split.cuts = [midpoint(best.low, best.high)];
  }
  split.parts = partition(table, rows, split);
  if (split.parts.filter((part) => part.length > 0).length < 2) return null;
  split.branches = split.parts.map((part) => classCounts(table, part));
  return split;
}

export function shares(knownWeights) {
  const known = sum(knownWeights);
  return knownWeights.map((weight) => weight / known);
}

/** Adds its share of each row of `missing` to each of the `parts`. */
export function shareOut(parts, missing) {
  const portions = shares(parts.map((part) => sum(part.map((row) => row.weight))));
  parts.forEach((part, v) => {
    for (const row of missing) {
      const weight = row.weight * portions[v];
      if (weight > 0) part.push({ ...row, weight });
    }
  });
  return parts;
}
