// The cost-sensitive tree. `paid` is the set of attributes that were tested above a node.

import { conditionalEntropy, entropy, gain, pooled } from "./information.mjs";
import {
  atLeast, atMost, compareScores, indices, largest, parseNumber, parseThreshold, smallest, sum,
} from "./numbers.mjs";
import { arity, branchOf, plainSplit } from "./splits.mjs";
import { classCounts, readQueries, readTable } from "./table.mjs";
import {
  branching, isLeaf, isPure, leaf, majority, makeLeaf, readTree, writeScores, writeTree,
} from "./tree.mjs";

const BLOCKING_WAIT = 1e6;

function readTests(request) {
  const given = new Map(Object.entries(request.params?.tests ?? {}));
  return request.attributes.map(({ name }) => {
    const test = given.get(name) ?? {};
    return {
      cost: parseNumber(test.cost ?? 1),
      wait: test.blocking ? BLOCKING_WAIT : parseNumber(test.wait ?? 0),
      resources: parseNumber(test.resources ?? 1),
    };
  });
}

/** The cost of each mistake, as matrix[predicted][actual]. */
function readMatrix(request) {
  const { classes } = request;
  const matrix = classes.map((_, i) => classes.map((_, j) => (i === j ? 0 : 1)));
  for (const entry of request.params?.misclassification ?? []) {
    const predicted = classes.indexOf(entry.predicted);
    const actual = classes.indexOf(entry.actual);
    matrix[predicted][actual] = parseNumber(entry.cost);
  }
  return matrix;
}

/** The settings of pre-pruning, for `size` training rows in which `present` classes occur. */
function readPruning(params, size, present) {
  const support = params.min_support === "auto" ? undefined : params.min_support;
  return {
    size,
    minSupport: parseThreshold(support, 1 / (25 * present)),
    maxCostRatio: parseThreshold(params.max_cost_ratio, null),
    maxTestCost: parseThreshold(params.max_test_cost, null),
    needsAll: params.prune_when === "all",
  };
}

const countPresent = (totals) => totals.filter((total) => total > 0).length;

/** Everything that stays the same while one tree grows. */
function prepare(request) {
  const params = request.params ?? {};
  const table = readTable(request);
  const tests = readTests(request);
  const matrix = readMatrix(request);
  const rootCosts = candidates(table, table.rows).map((split) => splitCost(matrix, split));
  return {
    table,
    tests,
    matrix,
    maxCost: Math.max(0, ...tests.map((test) => test.cost)),
    maxWait: Math.max(0, ...tests.map((test) => test.wait)),
    maxSplitCost: Math.max(0, ...rootCosts),
    correction: parseNumber(params.correction ?? 1),
    objective: params.objective ?? "standardized",
    pruning: readPruning(params, table.rows.length, countPresent(classCounts(table, table.rows))),
    cheapLabels: params.labels === "cheapest",
    postPrune: params.post_prune ?? false,
  };
}

function candidates(table, rows) {
  return table.attributes.map((_, a) => plainSplit(table, rows, a)).filter(Boolean);
}

/** What it costs to give all these rows one label. */
function mistakes(matrix, counts, label) {
  let cost = 0;
  for (let j = 0; j < counts.length; j++) cost += counts[j] * matrix[label][j];
  return cost;
}

function cheapest(matrix, counts) {
  const tied = smallest(indices(counts.length), (label) => mistakes(matrix, counts, label));
  return largest(tied, (label) => counts[label])[0];
}

function splitCost(matrix, split) {
  let cost = 0;
  let rows = 0;
  for (const counts of split.branches) {
    cost += Math.min(...counts.map((_, label) => mistakes(matrix, counts, label)));
    rows += sum(counts);
  }
  return cost / rows;
}

function averageGain(run, split) {
  const prior = entropy(pooled(split.branches));
  const gained = prior - run.correction * conditionalEntropy(split.branches);
  const k = arity(run.table, split);
  return Math.max(0, gained) / k;
}

const partOf = (amount, maximum) => (maximum > 0 ? amount / maximum : 0);

function score(run, split, paid) {
  const test = run.tests[split.attribute];
  const { cost, wait } = paid.has(split.attribute) ? { cost: 0, wait: 0 } : test;
  const g = averageGain(run, split);
  const testCost = partOf(cost, run.maxCost) + partOf(wait, run.maxWait) / test.resources;
  const totalCost = cost + wait / test.resources;
  const expectedCost = splitCost(run.matrix, split);
  const costRatio = partOf(expectedCost, run.maxSplitCost);

  let objective;
  if (run.objective === "gain") objective = gain(split.branches);
  else if (run.objective === "eg2") objective = (2 ** gain(split.branches) - 1) / (cost + 1);
  else objective = (2 ** g - 1) / ((1 + testCost) * (1 + costRatio));
  return { ...split, g, testCost, totalCost, expectedCost, costRatio, objective };
}

function choose(scores) {
  let tied = largest(scores, (s) => s.objective, compareScores);
  tied = smallest(tied, (s) => s.costRatio);
  tied = smallest(tied, (s) => s.testCost);
  return tied[0];
}

/** Why a node is pre-pruned, or null. */
function pruningReason(pruning, counts, winner) {
  const { minSupport, maxCostRatio, maxTestCost } = pruning;
  const support = Math.max(...counts) / pruning.size;
  const checks = [];
  if (minSupport !== null) checks.push(["support", atMost(support, minSupport)]);
  if (maxCostRatio !== null) checks.push(["cost-ratio", atLeast(winner.costRatio, maxCostRatio)]);
  if (maxTestCost !== null) checks.push(["test-cost", atLeast(winner.testCost, maxTestCost)]);

  const held = checks.filter(([, holds]) => holds).map(([reason]) => reason);
  if (!pruning.needsAll) return held[0] ?? null;
  return checks.length > 0 && held.length === checks.length ? "all-conditions" : null;
}

function grow(run, rows, paid) {
  const counts = classCounts(run.table, rows);
  if (isPure(counts)) return leaf(counts, majority(counts), "pure");
  const cheap = cheapest(run.matrix, counts);
  const usual = run.cheapLabels ? cheap : majority(counts);

  const scores = candidates(run.table, rows).map((split) => score(run, split, paid));
  if (scores.length === 0) return leaf(counts, usual, "no-candidates");
  const winner = choose(scores);
  const reason = pruningReason(run.pruning, counts, winner);
  if (reason) return leaf(counts, cheap, reason);

  const paidBelow = new Set(paid).add(winner.attribute);
  const children = winner.parts.map((part, v) => {
    if (part.length > 0) return grow(run, part, paidBelow);
    const isBlank = v === winner.parts.length - 1;
    return leaf(winner.branches[v], isBlank ? cheap : usual, "empty");
  });
  return branching(counts, winner, children);
}

function leafCost(matrix, counts, label) {
  if (sum(counts) === 0) return 0;
  return mistakes(matrix, counts, label) + Math.max(...matrix[label]);
}

/** Prunes a subtree from the bottom up, and returns the cost of what is left. */
function postPrune(run, node, paid) {
  if (isLeaf(node)) return leafCost(run.matrix, node.counts, node.label);
  const price = paid.has(node.attribute) ? 0 : run.tests[node.attribute].cost;
  const tested = new Set(paid).add(node.attribute);
  let asSplit = sum(node.counts) * price;
  for (const child of node.children) asSplit += postPrune(run, child, tested);

  const label = cheapest(run.matrix, node.counts);
  const asLeaf = leafCost(run.matrix, node.counts, label);
  if (!atMost(asLeaf, asSplit)) return asSplit;
  makeLeaf(node, label, "total-cost");
  return asLeaf;
}

function predictions(request, root) {
  const tests = readTests(request);
  return readQueries(request).map((query) => {
    const asked = new Set();
    let node = root;
    while (!isLeaf(node)) {
      const value = query[node.attribute];
      asked.add(node.attribute);
      node = value === null ? node.children.at(-1) : node.children[branchOf(node, value)];
    }
    const bill = sum([...asked].map((a) => tests[a].cost));
    return { label: request.classes[node.label], test_cost: bill };
  });
}

export const ops = {
  fit(request) {
    const run = prepare(request);
    const root = grow(run, run.table.rows, new Set());
    if (run.postPrune) postPrune(run, root, new Set());
    return { tree: writeTree(request, root), predictions: predictions(request, root) };
  },

  scores(request) {
    const run = prepare(request);
    const scores = candidates(run.table, run.table.rows).map((s) => score(run, s, new Set()));
    return writeScores(request, scores, choose(scores), (s) => ({
      average_gain: s.g,
      total_test_cost: s.totalCost,
      test_cost: s.testCost,
      expected_cost: s.expectedCost,
      cost_ratio: s.costRatio,
      objective: s.objective,
    }));
  },

  prune(request) {
    const counts = request.counts.map(parseNumber);
    const totals = request.totals?.map(parseNumber);
    const size = totals ? sum(totals) : parseNumber(request.total);
    const present = totals ? countPresent(totals) : counts.length;
    const winner = {
      costRatio: parseNumber(request.cost_ratio),
      testCost: parseNumber(request.test_cost),
    };
    const pruning = readPruning(request.params ?? {}, size, present);
    return { stop: pruningReason(pruning, counts, winner) };
  },

  predict: (request) => ({ predictions: predictions(request, readTree(request, request.tree)) }),
};
