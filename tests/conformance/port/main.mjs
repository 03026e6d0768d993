// A port of all four methods in doubles, written from the docs alone. It takes requests to be
// valid, so check it with `verify --valid-only`. After an exception it answers null.

import { createInterface } from "node:readline";
import { answer } from "./answers.mjs";

for await (const line of createInterface({ input: process.stdin, crlfDelay: Infinity })) {
  if (line.trim() === "") continue;
  try {
    console.log(JSON.stringify(answer(JSON.parse(line))));
  } catch (error) {
    console.error(error.message);
    console.log("null");
  }
}
