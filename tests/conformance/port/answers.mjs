// Routes a request of the protocol to the code that answers it.

import * as c45 from "./c45.mjs";
import * as caseBased from "./case-based.mjs";
import * as costSensitive from "./cost-sensitive.mjs";
import { conditionalEntropy, entropy, gain, gainRatio, splitInformation } from "./information.mjs";
import { parseNumber } from "./numbers.mjs";
import { shares } from "./splits.mjs";
import * as uncertain from "./uncertain.mjs";

const sharedOps = {
  entropy: (request) => ({ entropy: entropy(request.counts.map(parseNumber)) }),

  "gain-ratio"(request) {
    const branches = request.branches.map((counts) => counts.map(parseNumber));
    return {
      conditional_entropy: conditionalEntropy(branches),
      gain: gain(branches),
      split_information: splitInformation(branches),
      gain_ratio: gainRatio(gain(branches), splitInformation(branches)),
    };
  },

  shares: (request) => ({ shares: shares(request.weights.map(parseNumber)) }),
};

const methodOps = {
  c45: c45.ops,
  "case-based": caseBased.ops,
  "cost-sensitive": costSensitive.ops,
  uncertain: uncertain.ops,
};

export function answer(request) {
  const serve = sharedOps[request.op] ?? methodOps[request.method]?.[request.op];
  return serve ? serve(request) : { error: "unsupported", message: `No such op: ${request.op}` };
}
