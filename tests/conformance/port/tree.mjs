// Nodes, and their form in the protocol. Every node has `counts`. A leaf has a `label` and a
// `stop`; a split has an `attribute`, `children` and, unless it is nominal, `cuts`.

import { argmax, parseNumber, sum } from "./numbers.mjs";

export const isLeaf = (node) => node.children === null;

export const isPure = (counts) => counts.filter((count) => count > 0).length === 1;

export const majority = (counts) => argmax(counts);

export function leaf(counts, label, stop) {
  return { counts, label, stop, children: null };
}

export function branching(counts, split, children) {
  return { counts, attribute: split.attribute, cuts: split.cuts, children };
}

/** Cuts off everything below a node. */
export function makeLeaf(node, label, stop) {
  Object.assign(node, { label, stop, children: null });
}

export function writeSplit(schema, split) {
  const attribute = schema.attributes[split.attribute].name;
  return split.cuts ? { attribute, cuts: split.cuts } : { attribute };
}

export function writeTree(schema, node) {
  if (node === null) return null;
  const { counts } = node;
  if (isLeaf(node)) return { counts, label: schema.classes[node.label], stop: node.stop };
  const children = node.children.map((child) => writeTree(schema, child));
  return { counts, ...writeSplit(schema, node), children };
}

export function readTree(schema, json) {
  const counts = json.counts.map(parseNumber);
  if (!json.children) return leaf(counts, schema.classes.indexOf(json.label), json.stop);
  const attribute = schema.attributes.findIndex(({ name }) => name === json.attribute);
  const children = json.children.map((child) => readTree(schema, child));
  return branching(counts, { attribute, cuts: json.cuts?.map(parseNumber) ?? null }, children);
}

/** The answer to `scores`; `fields` gives a candidate's scores by their names in the protocol. */
export function writeScores(schema, candidates, winner, fields) {
  return {
    candidates: candidates.map((split) => ({ ...writeSplit(schema, split), ...fields(split) })),
    chosen: winner ? schema.attributes[winner.attribute].name : null,
  };
}

export function addProportions(probabilities, counts, weight) {
  const total = sum(counts);
  for (let c = 0; c < counts.length; c++) probabilities[c] += (weight * counts[c]) / total;
}
