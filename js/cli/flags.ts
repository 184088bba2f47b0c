import { Shape } from "../index.js";
import { InvalidArgumentError } from "./startup.js";

type Value = number | boolean | (number | boolean)[];

/** The flags that every command takes. An `input` named "" is the model's only one. */
export interface ModelFlags {
  input?: Record<string, Shape>;
  dim?: Record<string, number>;
  value?: Record<string, Value>;
  signature?: string;
  json?: boolean;
}

/** Shells on Windows pass single quotes on. */
const unquoted = (text: string): string => text.trim().replace(/^(["'])(.*)\1$/s, "$2");

/** Splits at the last "=", since a name may hold anything. */
function splitAssignment(text: string): [name: string, value: string] {
  const whole = unquoted(text);
  const at = whole.lastIndexOf("=");
  return [unquoted(whole.slice(0, Math.max(at, 0))), unquoted(whole.slice(at + 1))];
}

/** Adds `x=1,3,640,640` to the inputs so far. */
export function collectInput(text: string, inputs: ModelFlags["input"]): Record<string, Shape> {
  const [name, shape] = splitAssignment(text);
  if (shape === "") throw new InvalidArgumentError("Write it as name=1,3,640,640, or name=[] for a scalar.");
  try {
    return { ...inputs, [name]: Shape.parse(shape) };
  } catch (error) {
    throw new InvalidArgumentError((error as Error).message);
  }
}

/** Adds `batch=1`, or `h=720,w=1280`, to the dimensions so far. */
export function collectDims(text: string, dims: ModelFlags["dim"]): Record<string, number> {
  const added = unquoted(text)
    .split(/(?<==\s*\d+\s*),/)
    .map(splitAssignment);
  if (added.some(([name, size]) => name === "" || !/^\d+$/.test(size))) {
    throw new InvalidArgumentError("Write it as name=size, with a whole number for the size.");
  }
  return { ...dims, ...Object.fromEntries(added.map(([name, size]) => [name, Number(size)])) };
}

function parseElement(text: string): number | boolean {
  if (/^(true|false)$/i.test(text)) return text.toLowerCase() === "true";
  if (text === "" || !Number.isFinite(Number(text))) {
    throw new InvalidArgumentError("Write it as name=16000, name=true or name=2,3.");
  }
  return Number(text);
}

/** Adds `sr=16000` or `size=[2, 3]` to the values so far. */
export function collectValue(text: string, values: ModelFlags["value"]): Record<string, Value> {
  const [name, value] = splitAssignment(text);
  if (name === "") throw new InvalidArgumentError("Write it as name=value.");
  const isList = /[[(,\s]/.test(value);
  const elements = value.match(/[^[\](),\s]+/g) ?? [];
  return { ...values, [name]: isList ? elements.map(parseElement) : parseElement(value) };
}

/** An axis, which may count from the end. */
export function parseAxis(text: string): number {
  if (!/^-?\d+$/.test(text.trim())) throw new InvalidArgumentError("It must be a whole number.");
  return Number(text);
}
