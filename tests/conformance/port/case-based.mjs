// The case-based classifier. A feature is a column's position, and weights are a Map by feature.

import * as c45 from "./c45.mjs";
import { gain, gainRatio, splitInformation } from "./information.mjs";
import {
  argmax, compareAmounts, compareScores, indices, largest, parseNumber, sum,
} from "./numbers.mjs";
import { branchOf, plainSplit } from "./splits.mjs";
import { classCounts, isNominal, readQueries, readTable, readValues } from "./table.mjs";
import { branching, isLeaf, isPure, leaf, majority, writeScores, writeTree } from "./tree.mjs";

function readSettings(params = {}, size = 0) {
  return {
    select: params.select_features ?? true,
    minCases: params.min_cases ?? Math.min(100, Math.ceil(size / 4)),
    k: params.k ?? 3,
    p: params.p ?? 2,
    byDistance: params.vote === "distance",
  };
}

const allFeatures = (table) => indices(table.attributes.length);

/** The candidates among these features, each with its gain ratio. */
function candidates(table, cases, features) {
  const splits = features.map((f) => plainSplit(table, cases, f)).filter(Boolean);
  for (const split of splits) {
    split.ratio = gainRatio(gain(split.branches), splitInformation(split.branches));
  }
  return splits;
}

const ratioOf = (table, cases, feature) => candidates(table, cases, [feature])[0]?.ratio ?? 0;

const choose = (splits) => largest(splits, (split) => split.ratio, compareScores)[0];

// S1: selecting features.

/** How many training rows C4.5 gets right with only these features. */
function hits(table, features) {
  const narrow = {
    attributes: features.map((f) => table.attributes[f]),
    classes: table.classes,
    rows: table.rows.map((row) => ({ ...row, values: features.map((f) => row.values[f]) })),
  };
  const root = c45.train(narrow, c45.readSettings());
  return narrow.rows.filter((row) => argmax(c45.classify(root, row.values)) === row.label).length;
}

const inColumnOrder = (ranked) => ranked.map((entry) => entry.feature).sort((a, b) => a - b);

function selectFeatures(table) {
  const ranking = allFeatures(table)
    .map((feature) => ({ feature, ratio: ratioOf(table, table.rows, feature) }))
    .sort((a, b) => compareScores(a.ratio, b.ratio) || b.feature - a.feature);
  const rounds = [];
  let left = ranking.filter((entry) => compareScores(entry.ratio, 0) > 0);
  if (left.length === 0) return { ranking, rounds, selected: allFeatures(table) };

  let toMatch = hits(table, inColumnOrder(left));
  rounds.push({ features: inColumnOrder(left), right: toMatch, kept: true });
  while (left.length > 1) {
    const fewer = left.slice(1);
    const features = inColumnOrder(fewer);
    const right = hits(table, features);
    const kept = right >= toMatch;
    rounds.push({ features, right, kept });
    if (!kept) break;
    left = fewer;
    toMatch = right;
  }
  return { ranking, rounds, selected: inColumnOrder(left) };
}

// S2: clustering. Every node keeps its cases, since a query can stop at any of them.

function cluster(table, settings, cases, unused) {
  const counts = classCounts(table, cases);
  const stop = (reason) => ({ ...leaf(counts, majority(counts), reason), cases });
  if (isPure(counts)) return stop("pure");
  if (cases.length < settings.minCases) return stop("few-cases");
  const winner = choose(candidates(table, cases, unused));
  if (!winner) return stop("no-candidates");

  const rest = unused.filter((f) => f !== winner.attribute);
  const children = winner.parts.map((part) =>
    part.length > 0 ? cluster(table, settings, part, rest) : null,
  );
  return { ...branching(counts, winner, children), cases };
}

// S3: retrieval, weights, distances and the vote.

/** The cases of a query's cluster, and the features that were tested above it. */
function retrieve(root, query) {
  const tested = [];
  let node = root;
  while (!isLeaf(node)) {
    const value = query[node.attribute];
    const child = value === null ? node.children.at(-1) : node.children[branchOf(node, value)];
    if (child === null) break;
    tested.push(node.attribute);
    node = child;
  }
  return { cases: node.cases, tested };
}

function featureWeights(table, cases, features) {
  const ratios = features.map((f) => [f, ratioOf(table, cases, f)]);
  const telling = ratios.filter(([, ratio]) => compareScores(ratio, 0) > 0);
  if (telling.length === 0) return new Map(features.map((f) => [f, 1 / features.length]));
  const total = sum(telling.map(([, ratio]) => ratio));
  return new Map(telling.map(([f, ratio]) => [f, ratio / total]));
}

/** Each numeric feature's range over these rows, and null for a nominal one. */
function rangesOf(table, rows) {
  return table.attributes.map((attribute, f) => {
    if (isNominal(attribute)) return null;
    let low = Infinity;
    let high = -Infinity;
    for (const { values } of rows) {
      if (values[f] === null) continue;
      low = Math.min(low, values[f]);
      high = Math.max(high, values[f]);
    }
    return high > low ? high - low : 0;
  });
}

function difference(x, y, range) {
  if (x === null || y === null) return 1;
  if (range === null) return x === y ? 0 : 1;
  return range > 0 ? Math.abs(x - y) / range : 0;
}

/** The distance to the power p. */
function distancePower(query, values, weights, ranges, p) {
  let power = 0;
  for (const [f, weight] of weights) {
    const delta = difference(query[f], values[f], ranges[f]);
    power += weight * delta ** p;
  }
  return power;
}

/** The winning label among neighbours that come nearest first. */
function vote(neighbours, byDistance) {
  let voters = neighbours;
  let ballot = () => 1;
  if (byDistance) {
    const exact = neighbours.filter((neighbour) => neighbour.power === 0);
    if (exact.length > 0) voters = exact;
    else ballot = (neighbour) => 1 / neighbour.power;
  }
  const tally = new Map();
  for (const voter of voters) tally.set(voter.label, (tally.get(voter.label) ?? 0) + ballot(voter));
  return largest([...tally.keys()], (label) => tally.get(label))[0];
}

function classify(model, query) {
  const { table, settings, selected, ranges } = model;
  const { cases, tested } = retrieve(model.root, query);
  const free = selected.filter((f) => !(isNominal(table.attributes[f]) && tested.includes(f)));
  const weights = featureWeights(table, cases, free);
  const measured = cases.map(({ number, label, values }) => {
    return { number, label, power: distancePower(query, values, weights, ranges, settings.p) };
  });
  measured.sort((a, b) => compareAmounts(a.power, b.power) || a.number - b.number);
  const neighbours = measured.slice(0, settings.k);
  return {
    label: table.classes[vote(neighbours, settings.byDistance)],
    neighbours: neighbours.map((neighbour) => neighbour.number),
    weights: writeWeights(table, weights),
  };
}

const names = (table, features) => features.map((f) => table.attributes[f].name);

function writeWeights(table, weights) {
  return Object.fromEntries([...weights].map(([f, weight]) => [table.attributes[f].name, weight]));
}

function readWeights(table, json) {
  const columns = names(table, allFeatures(table));
  return new Map(Object.entries(json).map(([name, w]) => [columns.indexOf(name), parseNumber(w)]));
}

export const ops = {
  fit(request) {
    const table = readTable(request);
    const settings = readSettings(request.params, table.rows.length);
    const selected = settings.select ? selectFeatures(table).selected : allFeatures(table);
    const root = cluster(table, settings, table.rows, selected);
    const model = { table, settings, selected, root, ranges: rangesOf(table, table.rows) };
    return {
      tree: writeTree(table, root),
      selected: names(table, selected),
      predictions: readQueries(request).map((query) => classify(model, query)),
    };
  },

  scores(request) {
    const table = readTable(request);
    const splits = candidates(table, table.rows, allFeatures(table));
    return writeScores(table, splits, choose(splits), (split) => ({ gain_ratio: split.ratio }));
  },

  "select-features"(request) {
    const table = readTable(request);
    const { ranking, rounds, selected } = selectFeatures(table);
    return {
      ranking: ranking.map(({ feature, ratio }) => ({
        attribute: table.attributes[feature].name,
        gain_ratio: ratio,
      })),
      rounds: rounds.map(({ features, right, kept }) => ({
        features: names(table, features),
        accuracy: right / table.rows.length,
        kept,
      })),
      selected: names(table, selected),
    };
  },

  weights(request) {
    const table = readTable(request);
    return { weights: writeWeights(table, featureWeights(table, table.rows, allFeatures(table))) };
  },

  distances(request) {
    const table = readTable(request);
    const { p } = readSettings(request.params);
    const query = readValues(table.attributes, request.query);
    const weights = readWeights(table, request.weights);
    const ranges = rangesOf(table, table.rows);
    const powers = table.rows.map((row) => distancePower(query, row.values, weights, ranges, p));
    return { powers };
  },

  vote(request) {
    const neighbours = request.neighbours.map((n) => ({ ...n, power: parseNumber(n.power) }));
    return { label: vote(neighbours, readSettings(request.params).byDistance) };
  },
};
