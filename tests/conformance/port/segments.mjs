// Step 2 of the uncertain tree: segments and their merging. A segment has its class `masses`, and
// the `low` and `high` points that they reach. `totals` has each class's number of training rows.

import { argmax, below, midpoint, sum, zeros } from "./numbers.mjs";

/** The segments of an attribute that have mass among these rows, from left to right. */
export function segmentsOf(table, rows, a) {
  const known = rows.filter((row) => row.values[a] !== null);
  const points = known.flatMap((row) => row.values[a].flatMap(({ lo, hi }) => [lo, hi]));
  const ends = [...new Set(points)].sort((x, y) => x - y);
  const position = new Map(ends.map((end, i) => [end, i]));
  const segments = ends.map((e) => ({ low: e, high: e, masses: zeros(table.classes.length) }));

  for (const row of known) {
    for (const { lo, hi, p } of row.values[a]) {
      const mass = row.weight * p;
      if (lo === hi) segments[position.get(lo)].masses[row.label] += mass;
      for (let s = position.get(lo) + 1; s <= position.get(hi); s++) {
        segments[s].masses[row.label] += mass * ((ends[s] - ends[s - 1]) / (hi - lo));
        segments[s].low = ends[s - 1];
      }
    }
  }
  return segments.filter((segment) => sum(segment.masses) > 0);
}

export function cutsBetween(segments) {
  const cuts = [];
  for (let s = 1; s < segments.length; s++) {
    cuts.push(midpoint(segments[s - 1].high, segments[s].low));
  }
  return cuts;
}

function parts(masses, totals) {
  return masses.map((mass, c) => (totals[c] > 0 ? mass / totals[c] : 0));
}

export const support = (masses, totals) => Math.max(...parts(masses, totals));

export const leader = (masses, totals) => argmax(parts(masses, totals));

function join(left, right) {
  const masses = left.masses.map((mass, c) => mass + right.masses[c]);
  return { low: left.low, high: right.high, masses };
}

function joinAlike(segments, totals) {
  const groups = [];
  let previous = -1;
  for (const segment of segments) {
    const leading = leader(segment.masses, totals);
    groups.push(leading === previous ? join(groups.pop(), segment) : segment);
    previous = leading;
  }
  return groups;
}

function joinLight(segments, totals, least) {
  const isLight = (group) => below(support(group.masses, totals), least);
  const groups = [];
  for (const segment of segments) {
    const open = groups.length > 0 && isLight(groups.at(-1));
    groups.push(open ? join(groups.pop(), segment) : segment);
  }
  if (groups.length > 1 && isLight(groups.at(-1))) {
    const last = groups.pop();
    groups.push(join(groups.pop(), last));
  }
  return groups;
}

export function merge(segments, totals, least) {
  if (least === null) return segments;
  const alike = joinAlike(segments, totals);
  const heavy = joinLight(alike, totals, least);
  return joinAlike(heavy, totals);
}
