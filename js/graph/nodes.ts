// Checking a node to add, and writing it for wasm.
import { invalidArgument } from "../error.js";
import { describe, isList, toInteger } from "../layout/arguments.js";
import { entriesOf, toList, toOptions, toText } from "../records.js";
import type { EncodedAttribute, EncodedNode } from "../wasm/engine.js";

const NEWEST_VERSION = 2 ** 31 - 1;

function encodeAttribute([name, value]: [string, unknown]): EncodedAttribute {
  const items = (isList(value) ? Array.from(value) : [value]).map((item) => (typeof item === "boolean" ? +item : item));
  const isInteger = (item: unknown) =>
    Number.isSafeInteger(item) || (typeof item === "bigint" && BigInt.asIntN(64, item) === item);
  const kind = items.every(isInteger)
    ? "integers"
    : items.every((item) => typeof item === "number")
      ? "reals"
      : "strings";
  if (kind === "strings" && !items.every((item) => typeof item === "string")) {
    throw invalidArgument(`the attribute ${describe(name)} must be numbers, booleans or strings, all of one kind`);
  }
  if (kind === "strings") for (const item of items) toText(item, `the attribute ${describe(name)}`);
  return { name, kind, items: items as EncodedAttribute["items"] };
}

function toCount(value: unknown, what: string): number {
  const count = toInteger(value, what);
  if (count < 1) throw invalidArgument(`${what} must be at least 1, but is ${count}`);
  return Math.min(count, NEWEST_VERSION);
}

export function encodeNode(spec: unknown): EncodedNode {
  const node = toOptions(spec, ["dialect", "op", "inputs", "attributes", "outputs", "name", "domain", "version"]);
  const { outputs } = node;
  return {
    name: toText(node.name ?? "", "a node's name"),
    dialect: toText(node.dialect, "dialect"),
    domain: toText(node.domain ?? "", "domain"),
    op: toText(node.op, "op"),
    version: toCount(node.version ?? NEWEST_VERSION, "version"),
    inputs: toList(node.inputs ?? [], "inputs", (name) =>
      name === null || name === "" ? null : toText(name, "an input"),
    ),
    outputs: isList(outputs)
      ? Array.from(outputs, (name) => toText(name, "an output"))
      : outputs === undefined
        ? undefined
        : toCount(outputs, "outputs"),
    attributes: entriesOf(node.attributes, "attributes")
      .filter(([, value]) => value !== undefined)
      .map(encodeAttribute),
  };
}
