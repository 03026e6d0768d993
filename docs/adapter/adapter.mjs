// Speaks the protocol for one method's `fit`: a request a line in, an answer a line out.
import { createInterface } from "node:readline";
import { fit } from "./cost-sensitive.mjs";
import { checkRequest, Refusal } from "./refusals.mjs";

function answer(request) {
  if (request.op !== "fit" || request.method !== "cost-sensitive")
    return { error: "unsupported" };
  try {
    checkRequest(request);
    return fit(request);
  } catch (error) {
    if (error instanceof Refusal) return { error: error.code, message: error.message };
    throw error;
  }
}

for await (const line of createInterface({ input: process.stdin })) {
  if (line.trim()) console.log(JSON.stringify(answer(JSON.parse(line))));
}
