// The tree for uncertain attributes.

import { gain, gainRatio, pooled, splitInformation } from "./information.mjs";
import { parseUncertain, spread } from "./intervals.mjs";
import {
  argmax, atLeast, atMost, compareScores, largest, parseNumber, parseThreshold, sum, zeros,
} from "./numbers.mjs";
import { cutsBetween, leader, merge, segmentsOf, support } from "./segments.mjs";
import { arity, bestPlace, shareOut, shares } from "./splits.mjs";
import { classCounts, isNominal, readQueries, readTable } from "./table.mjs";
import {
  addProportions, branching, isLeaf, isPure, leaf, majority, readTree, writeScores, writeTree,
} from "./tree.mjs";

function readSettings(params = {}) {
  return {
    binary: params.split === "binary",
    merge: parseThreshold(params.merge, 0.25),
    minSupport: parseThreshold(params.min_support, 0.1),
    purity: parseThreshold(params.purity, 0.99),
    minMass: parseNumber(params.min_mass ?? 2),
  };
}

/** Everything that stays the same while one tree grows. */
function prepare(request) {
  const table = readTable(request, parseUncertain);
  const settings = readSettings(request.params);
  const run = { table, settings, totals: classCounts(table, table.rows) };
  run.fixedCuts = table.attributes.map((attribute, a) =>
    isNominal(attribute) || settings.binary ? null : mergedCuts(run, table.rows, a),
  );
  return run;
}

function mergedCuts(run, rows, a) {
  return cutsBetween(merge(segmentsOf(run.table, rows, a), run.totals, run.settings.merge));
}

/** The best allowed cut as a list of one, or an empty list. */
function binaryCuts(run, rows, a) {
  const segments = segmentsOf(run.table, rows, a);
  const masses = segments.map((segment) => segment.masses);
  const places = cutsBetween(segments).map((cut, s) => {
    return { cut, sides: [pooled(masses.slice(0, s + 1)), pooled(masses.slice(s + 1))] };
  });
  const isHeavy = (side) => atLeast(sum(side), run.settings.minMass);
  const best = bestPlace(places.filter((place) => place.sides.every(isHeavy)));
  return best ? [best.cut] : [];
}

/** The branches that a known value reaches. */
function ways(split, value) {
  return split.cuts ? spread(value, split.cuts) : [{ branch: value, probability: 1, value }];
}

/** The split with its `parts` and gain `ratio`, or null if it is no candidate. */
function trySplit(run, rows, a) {
  const { table } = run;
  const split = { attribute: a, cuts: null };
  if (!isNominal(table.attributes[a])) {
    split.cuts = run.settings.binary ? binaryCuts(run, rows, a) : run.fixedCuts[a];
  }

  const parts = Array.from({ length: arity(table, split) }, () => []);
  const missing = [];
  for (const row of rows) {
    if (row.values[a] === null) {
      missing.push(row);
      continue;
    }
    for (const { branch, probability, value } of ways(split, row.values[a])) {
      const weight = row.weight * probability;
      parts[branch].push({ ...row, values: row.values.with(a, value), weight });
    }
  }
  if (parts.filter((part) => part.length > 0).length < 2) return null;

  shareOut(parts, missing);
  const branches = parts.map((part) => classCounts(table, part));
  return { ...split, parts, ratio: gainRatio(gain(branches), splitInformation(branches)) };
}

function candidates(run, rows) {
  return run.table.attributes.map((_, a) => trySplit(run, rows, a)).filter(Boolean);
}

const choose = (splits) => largest(splits, (split) => split.ratio, compareScores)[0];

/** Why a node is pre-pruned, or null. */
function pruningReason({ minSupport, purity }, masses, totals) {
  if (minSupport !== null && atMost(support(masses, totals), minSupport)) return "support";
  if (purity !== null && atLeast(Math.max(...masses) / sum(masses), purity)) return "purity";
  return null;
}

function grow(run, rows, inherited) {
  const masses = classCounts(run.table, rows);
  if (rows.length === 0) return leaf(masses, inherited, "empty");
  const label = majority(masses);
  if (isPure(masses)) return leaf(masses, label, "pure");
  const splits = candidates(run, rows);
  if (splits.length === 0) return leaf(masses, label, "no-candidates");
  const reason = pruningReason(run.settings, masses, run.totals);
  if (reason) return leaf(masses, label, reason);

  const winner = choose(splits);
  return branching(masses, winner, winner.parts.map((part) => grow(run, part, label)));
}

/** The class probabilities of a query. */
function classify(root, query) {
  const probabilities = zeros(root.counts.length);
  function flow(node, parent, values, weight) {
    if (isLeaf(node)) {
      addProportions(probabilities, sum(node.counts) > 0 ? node.counts : parent.counts, weight);
    } else if (values[node.attribute] === null) {
      const portions = shares(node.children.map((child) => sum(child.counts)));
      node.children.forEach((child, v) => {
        if (portions[v] > 0) flow(child, node, values, weight * portions[v]);
      });
    } else {
      for (const way of ways(node, values[node.attribute])) {
        const conditioned = values.with(node.attribute, way.value);
        flow(node.children[way.branch], node, conditioned, weight * way.probability);
      }
    }
  }
  flow(root, root, query, 1);
  return probabilities;
}

function predictions(request, root) {
  return readQueries(request, parseUncertain).map((query) => {
    const probabilities = classify(root, query);
    return { label: request.classes[argmax(probabilities)], probabilities };
  });
}

export const ops = {
  fit(request) {
    const run = prepare(request);
    const root = grow(run, run.table.rows, 0);
    return { tree: writeTree(request, root), predictions: predictions(request, root) };
  },

  scores(request) {
    const run = prepare(request);
    const splits = candidates(run, run.table.rows);
    return writeScores(request, splits, choose(splits), (split) => ({ gain_ratio: split.ratio }));
  },

  segments(request) {
    const run = prepare(request);
    const segments = segmentsOf(run.table, run.table.rows, 0);
    return {
      cuts: cutsBetween(segments),
      cardinalities: segments.map(({ masses }) => masses),
      probability_sums: segments.map(({ masses }) => sum(masses)),
      leaders: segments.map(({ masses }) => request.classes[leader(masses, run.totals)]),
      merged_cuts: mergedCuts(run, run.table.rows, 0),
    };
  },

  prune(request) {
    const masses = request.counts.map(parseNumber);
    const totals = (request.totals ?? masses.map(() => request.total)).map(parseNumber);
    return { stop: pruningReason(readSettings(request.params), masses, totals) };
  },

  predict: (request) => ({ predictions: predictions(request, readTree(request, request.tree)) }),
};
