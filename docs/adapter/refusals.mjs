// Reading numbers, and refusing a bad request with the protocol's error codes.
export class Refusal extends Error {}

export function need(condition, code, message) {
  if (!condition) throw Object.assign(new Refusal(message), { code });
}

// "3", "-0.25", "1e-6", "5/14", or a JSON number.
export function number(given, code = "invalid-data") {
  const match = /^([+-]?(?:\d+\.?\d*|\.\d+))(?:e([+-]?\d+))?$|^([+-]?\d+)\/(0*[1-9]\d*)$/i.exec(
    given,
  );
  need(match && typeof given !== "object", code, `${given} is not a number`);
  const [, mantissa, exponent = 0, above, below] = match;
  const digits = (mantissa ?? above + below).replace(/\D/g, "").length;
  need(
    digits <= 100 && Math.abs(exponent) <= 400,
    "limit-exceeded",
    "a numeral is too long or too large",
  );
  return mantissa ? Number(given) : above / below;
}

const distinct = (names) => new Set(names).size === names.length;
const amount = (test) => (given) => test(number(given, "invalid-parameter"));
const atLeast0 = amount((x) => x >= 0);
const above0 = amount((x) => x > 0);
const oneOf =
  (...choices) =>
  (given) =>
    choices.includes(given);
const orOff = (rule) => (given) => given === null || rule(given);
const fields = (rules) => (given) =>
  given instanceof Object &&
  Object.entries(given).every(([name, x]) => Object.hasOwn(rules, name) && rules[name](x));

export function checkRequest({ attributes, classes, rows, params = {}, queries = [] }) {
  need(
    [attributes, classes, rows, queries].every(Array.isArray),
    "invalid-request",
    "a list is missing",
  );
  const names = attributes.map(({ name }) => name);
  need(distinct(names) && distinct(classes), "invalid-data", "a name is repeated");
  need(classes.length <= 1000, "limit-exceeded", "too many classes");
  for (const { name, kind, values = [] } of attributes) {
    need(
      ["nominal", "numeric", "uncertain"].includes(kind),
      "invalid-request",
      `${name} has an unknown kind`,
    );
    need(
      kind !== "uncertain" && distinct(values),
      "invalid-data",
      `${name} is uncertain, or repeats a value`,
    );
    need(values.length <= 10_000, "limit-exceeded", `${name} has too many values`);
  }

  need(
    rows.every((row) => row.length === names.length + 1),
    "invalid-data",
    "a row has the wrong length",
  );
  need(
    queries.every((query) => query.length === names.length),
    "invalid-data",
    "a query has the wrong length",
  );
  const labelled = rows.filter((row) => row.at(-1) !== null);
  need(labelled.length, "empty-training-set", "no row has a class");
  [...attributes, { values: classes }].forEach(({ values }, a) => {
    const declared = (row) => !values || row[a] === null || values.includes(row[a]);
    need(labelled.every(declared), "invalid-data", "a value or class is not declared");
  });

  const test = fields({
    cost: atLeast0,
    wait: atLeast0,
    resources: above0,
    blocking: oneOf(true, false),
  });
  const mistake = ({ actual, predicted, cost }) =>
    classes.includes(actual) &&
    classes.includes(predicted) &&
    atLeast0(cost) &&
    (actual !== predicted || !number(cost));
  const valid = fields({
    tests: fields(Object.fromEntries(names.map((name) => [name, test]))),
    misclassification: (list) =>
      Array.isArray(list) &&
      list.every(mistake) &&
      distinct(list.map((m) => JSON.stringify([m.actual, m.predicted]))),
    correction: above0,
    objective: oneOf("standardized", "eg2", "gain"),
    min_support: orOff((given) => given === "auto" || amount((x) => x >= 0 && x <= 1)(given)),
    max_cost_ratio: orOff(atLeast0),
    max_test_cost: orOff(atLeast0),
    prune_when: oneOf("any", "all"),
    labels: oneOf("claimed", "cheapest"),
    post_prune: oneOf(true, false),
  });
  need(
    valid(params),
    "invalid-parameter",
    "a parameter is unknown, of the wrong type or out of range",
  );
}
