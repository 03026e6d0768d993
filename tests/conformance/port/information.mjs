// Information measures. A split is given as the class counts of each of its branches.

import { compareScores, sum, zeros } from "./numbers.mjs";

export function entropy(counts) {
  const total = sum(counts);
  let bits = 0;
  for (const count of counts) {
    const p = count / total;
    if (p > 0) bits -= p * Math.log2(p);
  }
  return bits;
}

/** The class counts of all the branches together. */
export function pooled(branches) {
  const counts = zeros(branches[0].length);
  for (const branch of branches) {
    for (let c = 0; c < counts.length; c++) counts[c] += branch[c];
  }
  return counts;
}

export function conditionalEntropy(branches) {
  const sizes = branches.map(sum);
  const n = sum(sizes);
  let left = 0;
  for (let v = 0; v < branches.length; v++) {
    if (sizes[v] > 0) left += (sizes[v] / n) * entropy(branches[v]);
  }
  return left;
}

export function gain(branches) {
  const difference = entropy(pooled(branches)) - conditionalEntropy(branches);
  return compareScores(difference, 0) > 0 ? difference : 0;
}

export function splitInformation(branches) {
  return entropy(branches.map(sum));
}

export function gainRatio(gained, information) {
  return information > 0 ? gained / information : 0;
}
