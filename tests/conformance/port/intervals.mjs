// Uncertain values. Each is a list of pieces {lo, hi, p}, uniform over each piece.

import { parseNumber, sum } from "./numbers.mjs";

export function parseUncertain(cell) {
  if (!Array.isArray(cell)) {
    const x = parseNumber(cell);
    return [{ lo: x, hi: x, p: 1 }];
  }
  const triples = Array.isArray(cell[0]) ? cell : [[cell[0], cell[1], 1]];
  return triples
    .map((triple) => triple.map(parseNumber))
    .map(([lo, hi, p]) => ({ lo, hi, p }))
    .filter((piece) => piece.p > 0);
}

/** What lies in (from, to] of a value, with probabilities that are not scaled back up. */
function clip(pieces, from, to) {
  const inside = [];
  for (const piece of pieces) {
    if (piece.lo === piece.hi) {
      if (from < piece.lo && piece.lo <= to) inside.push(piece);
      continue;
    }
    const lo = Math.max(piece.lo, from);
    const hi = Math.min(piece.hi, to);
    if (lo < hi) inside.push({ lo, hi, p: piece.p * ((hi - lo) / (piece.hi - piece.lo)) });
  }
  return inside;
}

/** Each branch that a value reaches, with its probability and the value conditioned on it. */
export function spread(pieces, cuts) {
  const ways = [];
  for (let branch = 0; branch <= cuts.length; branch++) {
    const inside = clip(pieces, cuts[branch - 1] ?? -Infinity, cuts[branch] ?? Infinity);
    const probability = sum(inside.map((piece) => piece.p));
    if (probability === 0) continue;
    const value = inside.map((piece) => ({ ...piece, p: piece.p / probability }));
    ways.push({ branch, probability, value });
  }
  return ways;
}
