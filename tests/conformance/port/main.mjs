// A port of all four methods in doubles, written from the docs alone. It takes requests to be
// valid, so check it with `verify --valid-only`.

import { createInterface } from "node:readline";
import { answer } from "./answers.mjs";

for await (const line of createInterface({ input: process.stdin, crlfDelay: Infinity })) {
  if (line.trim() !== "") console.log(JSON.stringify(answer(JSON.parse(line))));
}
