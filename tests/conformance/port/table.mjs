// The training table. Classes and nominal values are held as positions in their declared order,
// and a missing value as null.

import { parseNumber, zeros } from "./numbers.mjs";

export const isNominal = (attribute) => attribute.kind === "nominal";

/** One value for each attribute; `parse` reads those that are not nominal. */
export function readValues(attributes, cells, parse = parseNumber) {
  return attributes.map((attribute, a) => {
    const cell = cells[a];
    if (cell === null) return null;
    if (!isNominal(attribute)) return parse(cell);
    const position = attribute.values.indexOf(cell);
    return position < 0 ? null : position;
  });
}

/** Each row has its `number` in the request, its `values`, its `label` and a `weight`. */
export function readTable(request, parse = parseNumber) {
  const { attributes, classes } = request;
  const rows = [];
  request.rows.forEach((cells, number) => {
    const name = cells[attributes.length];
    if (name === null) return;
    const values = readValues(attributes, cells, parse);
    rows.push({ number, values, label: classes.indexOf(name), weight: 1 });
  });
  return { attributes, classes, rows };
}

export function readQueries(request, parse = parseNumber) {
  return (request.queries ?? []).map((cells) => readValues(request.attributes, cells, parse));
}

export function classCounts(table, rows) {
  const counts = zeros(table.classes.length);
  for (const row of rows) counts[row.label] += row.weight;
  return counts;
}
