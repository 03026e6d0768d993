// The cost-sensitive tree in doubles, for a request that is known to be valid.
import { number, need } from "./refusals.mjs";

// The doubles recipe. Data is compared as it is, and all that is computed goes through `same`.
const SCORE = 1; // the floor for a score made of entropies
const same = (a, b, floor = 0) =>
  a === b || Math.abs(a - b) <= 1e-9 * Math.max(floor, Math.min(Math.abs(a), Math.abs(b)));
const atMost = (a, b) => a < b || same(a, b);

function tied(items, key, floor) {
  const top = Math.max(...items.map(key));
  return items.filter((item) => same(key(item), top, floor));
}
// The largest by each key in turn, and then the earliest.
const best = (items, ...keys) => keys.reduce((left, key) => tied(left, key), items)[0];

function midpoint(a, b) {
  const cut = (a + b) / 2 + 1e-15 * Math.max(Math.abs(a), Math.abs(b));
  return cut < b ? cut : a;
}

const sum = (numbers) => numbers.reduce((a, b) => a + b, 0);
const part = (amount, whole) => (whole ? amount / whole : 0);
const entropy = (counts) =>
  -sum(counts.map((c) => c && (c / sum(counts)) * Math.log2(c / sum(counts))));
const entropyLeft = (branches) =>
  sum(branches.map((b) => sum(b) * entropy(b))) / sum(branches.flat());

export function fit({ attributes, classes, rows: given, params = {}, queries = [] }) {
  const read = (row) =>
    attributes.map(({ values }, a) => (values || row[a] === null ? row[a] : number(row[a])));
  const all = given
    .filter((row) => row.at(-1) !== null)
    .map((row) => ({ values: read(row), label: classes.indexOf(row.at(-1)) }));
  const labels = [...classes.keys()];
  const count = (rows) =>
    labels.map((label) => rows.filter((row) => row.label === label).length);

  // Step 1: the costs. C[predicted][actual].
  const C = labels.map((a) => labels.map((j) => (a === j ? 0 : 1)));
  for (const { predicted, actual, cost } of params.misclassification ?? []) {
    C[classes.indexOf(predicted)][classes.indexOf(actual)] = number(cost);
  }
  const tests = attributes.map(({ name }) => {
    const { cost = 1, wait = 0, resources = 1, blocking = false } = params.tests?.[name] ?? {};
    return { tc: number(cost), w: blocking ? 1e6 : number(wait), alpha: number(resources) };
  });
  const [tcMax, wMax] = ["tc", "w"].map((field) =>
    Math.max(...tests.map((test) => test[field])),
  );
  const mistakes = (counts, a) => sum(counts.map((c, j) => c * C[a][j]));
  const majority = (counts) => best(labels, (a) => counts[a]);
  const cheapest = (counts) =>
    best(
      labels,
      (a) => -mistakes(counts, a) / sum(counts),
      (a) => counts[a],
    );

  // The plain split: k branches, and then the blank one.
  const k = (a) => attributes[a].values?.length ?? 2;
  function branchOf(value, { a, cut }) {
    if (value === null) return k(a);
    if (cut !== undefined) return value <= cut ? 0 : 1;
    return attributes[a].values.includes(value) ? attributes[a].values.indexOf(value) : k(a);
  }
  function divide(rows, a, cut) {
    const parts = Array.from({ length: k(a) + 1 }, () => []);
    for (const row of rows) parts[branchOf(row.values[a], { a, cut })].push(row);
    return { a, cut, parts, branches: parts.map(count) };
  }
  function plainSplit(rows, a) {
    if (attributes[a].values) return divide(rows, a);
    const known = [...new Set(rows.map((row) => row.values[a]))]
      .filter((x) => x !== null)
      .sort((x, y) => x - y);
    const splits = known.slice(1).map((x, i) => divide(rows, a, midpoint(known[i], x)));
    return tied(splits, (split) => -entropyLeft(split.branches.slice(0, 2)), SCORE)[0];
  }
  const candidates = (rows) =>
    attributes
      .map((_, a) => plainSplit(rows, a))
      .filter((split) => split?.parts.filter((p) => p.length).length >= 2);

  // Step 6: g, T, M and f.
  const splitCost = ({ branches }) =>
    sum(branches.map((b) => Math.min(...labels.map((a) => mistakes(b, a))))) /
    sum(branches.flat());
  const largestAtRoot = Math.max(0, ...candidates(all).map(splitCost));
  function score(split, counts, paid) {
    const { tc, w, alpha } = paid.includes(split.a)
      ? { tc: 0, w: 0, alpha: 1 }
      : tests[split.a];
    const [H, left] = [entropy(counts), entropyLeft(split.branches)];
    const g = Math.max(0, H - number(params.correction ?? 1) * left) / k(split.a);
    const T = part(tc, tcMax) + part(w, wMax) / alpha;
    const M = part(splitCost(split), largestAtRoot);
    const f = {
      standardized: (2 ** g - 1) / ((1 + T) * (1 + M)),
      eg2: (2 ** (H - left) - 1) / (tc + 1),
      gain: H - left,
    };
    return { ...split, T, M, f: f[params.objective ?? "standardized"] };
  }

  // Step 8: pre-pruning. A threshold that is null is off.
  const { max_cost_ratio = null, max_test_cost = null } = params;
  let { min_support = "auto" } = params;
  if (min_support === "auto") min_support = `1/${25 * count(all).filter(Boolean).length}`;
  function pruning(counts, { M, T }) {
    const support = Math.max(...counts) / all.length;
    const on = [
      min_support !== null && ["support", atMost(support, number(min_support))],
      max_cost_ratio !== null && ["cost-ratio", atMost(number(max_cost_ratio), M)],
      max_test_cost !== null && ["test-cost", atMost(number(max_test_cost), T)],
    ].filter(Boolean);
    if (params.prune_when === "all")
      return on.length && on.every(([, holds]) => holds) && "all-conditions";
    return on.find(([, holds]) => holds)?.[0];
  }

  // Steps 2 to 9. Each node notes its total cost, for post-pruning.
  const usual = params.labels === "cheapest" ? cheapest : majority;
  let nodes = 0;
  function grow(rows, parent, paid, blank) {
    need(paid.length <= 200 && ++nodes <= 200_000, "limit-exceeded", "the tree is too large");
    const counts = count(rows);
    const leaf = (stop, a) => ({
      counts,
      stop,
      label: a,
      cost: rows.length && mistakes(counts, a) + Math.max(...C[a]),
    });
    if (!rows.length) return leaf("empty", (blank ? cheapest : usual)(parent));
    if (counts.filter(Boolean).length === 1) return leaf("pure", majority(counts));
    const scores = candidates(rows).map((split) => score(split, counts, paid));
    if (!scores.length) return leaf("no-candidates", usual(counts));
    const winner = best(
      tied(scores, (s) => s.f, SCORE),
      (s) => -s.M,
      (s) => -s.T,
    );
    const stop = pruning(counts, winner);
    if (stop) return leaf(stop, cheapest(counts));

    const children = winner.parts.map((rows, branch) =>
      grow(rows, counts, [...paid, winner.a], branch === k(winner.a)),
    );
    const cost =
      (paid.includes(winner.a) ? 0 : rows.length * tests[winner.a].tc) +
      sum(children.map((c) => c.cost));
    const instead = leaf("total-cost", cheapest(counts));
    return params.post_prune && atMost(instead.cost, cost)
      ? instead
      : { counts, split: winner, children, cost };
  }

  function predict(node, values, tested = new Set()) {
    if (!node.split)
      return {
        label: classes[node.label],
        test_cost: sum([...tested].map((a) => tests[a].tc)),
      };
    return predict(
      node.children[branchOf(values[node.split.a], node.split)],
      values,
      tested.add(node.split.a),
    );
  }
  function write({ counts, label, stop, split, children }) {
    if (!split) return { counts, label: classes[label], stop };
    const cuts = split.cut === undefined ? undefined : [split.cut];
    return { counts, attribute: attributes[split.a].name, cuts, children: children.map(write) };
  }

  const tree = grow(all, null, []);
  return { tree: write(tree), predictions: queries.map((query) => predict(tree, read(query))) };
}
