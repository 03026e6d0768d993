// C4.5: grow, collapse, prune.

import { estimator } from "./estimate.mjs";
import { entropy, gain, gainRatio } from "./information.mjs";
import {
  above, argmax, atLeast, atMost, below, compareScores, largest, midpoint, parseNumber, sum, zeros,
} from "./numbers.mjs";
import { bestPlace, branchOf, partition, shareOut, sweep } from "./splits.mjs";
import { classCounts, isNominal, readQueries, readTable } from "./table.mjs";
import {
  addProportions, branching, isLeaf, isPure, leaf, majority, makeLeaf, readTree, writeScores,
  writeTree,
} from "./tree.mjs";

const GAIN_SLACK = 1e-3;
const COLLAPSE_SLACK = 1e-3;
const PRUNE_SLACK = 0.1;

export function readSettings(params = {}) {
  return {
    minRows: parseNumber(params.min_rows ?? 2),
    minGap: parseNumber(params.min_gap ?? 0),
    prune: params.prune ?? true,
    estimate: estimator(parseNumber(params.confidence ?? 0.25)),
  };
}

const weightOf = (rows) => sum(rows.map((row) => row.weight));

function scored(split, branches, missing, penalty) {
  const sizes = branches.map(sum);
  const known = sum(sizes);
  const net = (known / (known + missing)) * gain(branches) - penalty;
  return { ...split, gain: net, ratio: gainRatio(net, entropy([...sizes, missing])) };
}

function nominalSplit(table, settings, rows, attribute) {
  const split = { attribute, cuts: null };
  const parts = partition(table, rows, split);
  const missing = weightOf(parts.pop());
  const heavy = parts.filter((part) => atLeast(weightOf(part), settings.minRows));
  if (heavy.length < 2) return null;
  return scored(split, parts.map((part) => classCounts(table, part)), missing, 0);
}

function leastSide(table, settings, known) {
  const tenth = weightOf(known) / (10 * table.classes.length);
  return atMost(tenth, settings.minRows) ? settings.minRows : Math.min(tenth, 25);
}

function threshold(table, attribute, place) {
  const middle = midpoint(place.low, place.high);
  let found = place.low;
  for (const row of table.rows) {
    const value = row.values[attribute];
    if (value !== null && value > found && value <= middle) found = value;
  }
  return found;
}

function numericSplit(table, settings, rows, attribute) {
  const known = rows.filter((row) => row.values[attribute] !== null);
  const least = leastSide(table, settings, known);
  if (below(known.length, 2 * least)) return null;

  const possible = sweep(table, known, attribute)
    .filter((place) => above(place.high - place.low, settings.minGap))
    .filter((place) => place.sides.every((side) => atLeast(sum(side), least)));
  if (possible.length === 0) return null;

  const best = bestPlace(possible);
  const missing = weightOf(rows.filter((row) => row.values[attribute] === null));
  const penalty = Math.log2(possible.length) / weightOf(rows);
  const cuts = [threshold(table, attribute, best)];
  const split = scored({ attribute, cuts }, best.sides, missing, penalty);
  return compareScores(split.gain, 0) > 0 ? split : null;
}

function validSplits(table, settings, rows) {
  const splits = [];
  table.attributes.forEach((attribute, a) => {
    const split = (isNominal(attribute) ? nominalSplit : numericSplit)(table, settings, rows, a);
    if (split) splits.push(split);
  });
  return splits;
}

function chooseSplit(table, splits) {
  const many = table.attributes.map(
    (attribute) => isNominal(attribute) && 10 * attribute.values.length >= 3 * table.rows.length,
  );
  const averaged = many.every(Boolean) ? splits : splits.filter((s) => !many[s.attribute]);
  if (averaged.length === 0) return null;
  const floor = sum(averaged.map((split) => split.gain)) / averaged.length - GAIN_SLACK;
  const competing = splits.filter((split) => compareScores(split.gain, floor) >= 0);
  const [winner] = largest(competing, (split) => split.ratio, compareScores);
  return winner && compareScores(winner.ratio, 0) > 0 ? winner : null;
}

function divide(table, rows, split) {
  const parts = partition(table, rows, split);
  const missing = parts.pop();
  return shareOut(parts, missing);
}

function grow(table, settings, rows, inherited) {
  const counts = classCounts(table, rows);
  if (rows.length === 0) return leaf(counts, inherited, "empty");
  const label = majority(counts);
  if (isPure(counts)) return leaf(counts, label, "pure");
  if (below(sum(counts), 2 * settings.minRows)) return leaf(counts, label, "few-cases");
  const split = chooseSplit(table, validSplits(table, settings, rows));
  if (!split) return leaf(counts, label, "no-candidates");
  const children = divide(table, rows, split).map((part) => grow(table, settings, part, label));
  return branching(counts, split, children);
}

function errors(counts) {
  const label = majority(counts);
  return sum(counts.filter((_, c) => c !== label));
}

function trainingErrors(node) {
  return isLeaf(node) ? errors(node.counts) : sum(node.children.map(trainingErrors));
}

function collapse(node) {
  if (isLeaf(node)) return;
  if (atLeast(trainingErrors(node), errors(node.counts) - COLLAPSE_SLACK)) {
    makeLeaf(node, majority(node.counts), "collapsed");
  } else {
    node.children.forEach(collapse);
  }
}

const leafEstimate = (settings, counts) => settings.estimate(sum(counts), errors(counts));

function treeEstimate(settings, node) {
  if (isLeaf(node)) return leafEstimate(settings, node.counts);
  return sum(node.children.map((child) => treeEstimate(settings, child)));
}

/** A copy of a subtree as it would be with these rows. */
function refill(table, node, rows, parentLabel) {
  const counts = classCounts(table, rows);
  const label = rows.length > 0 ? majority(counts) : parentLabel;
  if (isLeaf(node)) {
    if (rows.length === 0) return leaf(counts, label, "empty");
    return leaf(counts, label, isPure(counts) ? "pure" : "pruned");
  }
  const parts = divide(table, rows, node);
  return branching(counts, node, node.children.map((c, v) => refill(table, c, parts[v], label)));
}

function prune(table, settings, node, rows) {
  if (isLeaf(node)) return;
  divide(table, rows, node).forEach((part, v) => prune(table, settings, node.children[v], part));

  const heaviest = largest(node.children, (child) => sum(child.counts)).at(-1);
  const raised = refill(table, heaviest, rows, majority(node.counts));
  const asLeaf = leafEstimate(settings, node.counts);
  const asTree = treeEstimate(settings, node);
  const asBranch = treeEstimate(settings, raised);

  if (asLeaf <= asTree + PRUNE_SLACK && asLeaf <= asBranch + PRUNE_SLACK) {
    makeLeaf(node, majority(node.counts), "pruned");
  } else if (asBranch <= asTree + PRUNE_SLACK) {
    Object.assign(node, raised);
    prune(table, settings, node, rows);
  }
}

export function train(table, settings) {
  const root = grow(table, settings, table.rows, 0);
  collapse(root);
  if (settings.prune) prune(table, settings, root, table.rows);
  return root;
}

/** The class probabilities of a query. */
export function classify(root, query) {
  const probabilities = zeros(root.counts.length);
  function visit(node, parent, weight) {
    if (isLeaf(node)) {
      addProportions(probabilities, sum(node.counts) > 0 ? node.counts : parent.counts, weight);
      return;
    }
    const value = query[node.attribute];
    if (value !== null) {
      visit(node.children[branchOf(node, value)], node, weight);
      return;
    }
    for (const child of node.children) {
      const part = sum(child.counts) / sum(node.counts);
      if (part > 0) visit(child, node, weight * part);
    }
  }
  visit(root, root, 1);
  return probabilities;
}

function predictions(request, root) {
  return readQueries(request).map((query) => {
    const probabilities = classify(root, query);
    return { label: request.classes[argmax(probabilities)], probabilities };
  });
}

export const ops = {
  fit(request) {
    const root = train(readTable(request), readSettings(request.params));
    return { tree: writeTree(request, root), predictions: predictions(request, root) };
  },

  scores(request) {
    const table = readTable(request);
    const splits = validSplits(table, readSettings(request.params), table.rows);
    const fields = (split) => ({ gain: split.gain, gain_ratio: split.ratio });
    return writeScores(table, splits, chooseSplit(table, splits), fields);
  },

  estimate(request) {
    const { estimate } = readSettings(request.params);
    return { estimate: estimate(parseNumber(request.weight), parseNumber(request.errors)) };
  },

  predict: (request) => ({ predictions: predictions(request, readTree(request, request.tree)) }),
};
