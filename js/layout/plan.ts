// A bounded cache of plans. A call that matches one needs no checks of its shape or arguments.
import { checked } from "../boundary.js";
import { ARRAY_TYPES, type ArrayType } from "../dtype.js";
import { invalidArgument, ShapewrightError } from "../error.js";
import { describe, isList, LONGEST_LIST, shapeText, toInteger, toIntegers, wrongLength } from "./arguments.js";
import type { Input } from "./input.js";
import type { Transfer } from "./transfer.js";
import { listReader, wasm, writeLists } from "./wasm.js";

/** The operations that take a list. */
export const TRANSPOSE = 0;
export const RESHAPE = 1;

/** One of those, or a pattern to rearrange by, which takes a record of sizes. */
export type Operation = typeof TRANSPOSE | typeof RESHAPE | string;

type Argument = number[] | Record<string, number> | undefined;
type CheckedInput = Input & { shape: number[]; stride: number[] | undefined };

/** One operation on one kind of input. */
export interface Plan {
  readonly hash: number;
  readonly slot: number;
  readonly operation: Operation;
  readonly type: ArrayType | undefined;
  readonly isResidentIn: boolean;
  readonly isResidentOut: boolean;
  readonly inputShape: readonly number[];
  readonly stride: readonly number[] | undefined;
  readonly argument: Argument;
  /** The argument again, in a form that is quick to compare. */
  readonly names: readonly string[];
  readonly values: readonly number[] | undefined;

  readonly shape: readonly number[];
  readonly count: number;
  /** The range of offsets that it reads. */
  readonly lowest: number;
  readonly highest: number;
  /** Whether no element changes its place. */
  readonly keepsOrder: boolean;
  /** Made when elements are first moved. */
  transfer: Transfer | undefined;
  /** For a tiny array, the offset of each element. */
  picks: number[] | undefined;
}

const byHash = new Map<number, Plan>();
const bySlot: Plan[] = [];
let nextSlot = 0;
let latest: Plan | undefined;

/** The plan of an operation, for an input that has the elements it needs. */
export function planFor(input: Input, operation: Operation, argument: unknown, isResidentOut: boolean): Plan {
  if (!latest || !matches(latest, input, operation, argument, isResidentOut)) {
    latest =
      cachedPlan(input, operation, argument, isResidentOut) ?? checkedPlan(input, operation, argument, isResidentOut);
  }
  if (latest.stride) checkReach(latest, input);
  else if (input.data.length !== latest.count) throw wrongDataLength(latest, input);
  return latest;
}

function wrongDataLength(plan: Plan, input: Input): Error {
  return wrongLength("data", input.data.length, `the shape ${shapeText(plan.inputShape)} has ${plan.count}`);
}

function checkReach({ count, lowest, highest }: Plan, { data, offset }: Input): void {
  if (count > 0 && (offset + lowest < 0 || offset + highest >= data.length)) {
    throw wrongLength("data", data.length, `the view reaches from index ${offset + lowest} to ${offset + highest}`);
  }
}

function matches(plan: Plan, input: Input, operation: Operation, argument: unknown, isResidentOut: boolean): boolean {
  return (
    plan.operation === operation &&
    plan.type === input.type &&
    plan.isResidentIn === input.isResident &&
    plan.isResidentOut === isResidentOut &&
    isSameList(plan.inputShape, input.shape) &&
    (plan.stride === input.stride || isSameList(plan.stride, input.stride)) &&
    (typeof operation === "string" ? isSameRecord(plan, argument) : isSameList(plan.values, argument))
  );
}

function isSameList(known: readonly number[] | undefined, given: unknown): boolean {
  if (known === undefined) return given === undefined;
  if (!Array.isArray(given) || given.length !== known.length) return false;
  for (let i = 0; i < known.length; i++) if (given[i] !== known[i]) return false;
  return true;
}

function isSameRecord({ names, values }: Plan, given: unknown): boolean {
  if (typeof given !== "object") return given === undefined && names.length === 0;
  let count = 0;
  for (const name in given) {
    if (name !== names[count] || (given as Record<string, unknown>)[name] !== values?.[count]) return false;
    count++;
  }
  return count === names.length;
}

function mix(hash: number, item: unknown): number {
  return (Math.imul(hash ^ (typeof item === "number" ? item : 0), 0x2c1b3c6d) + (hash >>> 13)) | 0;
}

function mixList(seed: number, list: unknown): number {
  let hash = mix(seed, 1);
  if (Array.isArray(list)) for (let i = 0; i < list.length && i < LONGEST_LIST; i++) hash = mix(hash, list[i]);
  return hash;
}

function mixText(seed: number, text: string): number {
  let hash = seed;
  for (let i = 0; i < text.length; i++) hash = mix(hash, text.charCodeAt(i));
  return hash;
}

function hashOf(input: Input, operation: Operation, argument: unknown, isResidentOut: boolean): number {
  let hash = mixText(
    2 * Number(input.isResident) + Number(isResidentOut),
    typeof operation === "string" ? operation : "",
  );
  hash = mixList(mixList(mix(hash, ARRAY_TYPES.indexOf(input.type as ArrayType)), input.shape), input.stride);
  if (typeof operation !== "string") return mixList(mix(hash, operation), argument) >> 1;
  for (const name in argument as object) hash = mix(mixText(hash, name), (argument as Record<string, unknown>)[name]);
  return hash >> 1;
}

function cachedPlan(input: Input, operation: Operation, argument: unknown, isResidentOut: boolean): Plan | undefined {
  const plan = byHash.get(hashOf(input, operation, argument, isResidentOut));
  return plan && matches(plan, input, operation, argument, isResidentOut) ? plan : undefined;
}

function checkedArgument(operation: Operation, argument: unknown): Argument {
  if (operation === RESHAPE) return toIntegers(argument, "the target shape");
  if (operation === TRANSPOSE) return argument === undefined ? undefined : toIntegers(argument, "perm");
  const sizes = argument ?? {};
  if (typeof sizes !== "object" || isList(sizes)) {
    throw invalidArgument(`sizes must be an object such as { p: 2 }, but are ${describe(sizes)}`);
  }
  return Object.fromEntries(Object.entries(sizes).map(([name, size]) => [name, toInteger(size, describe(name))]));
}

/** Checks a call and brings it to plain numbers, in which form it may be known after all. */
function checkedPlan(given: Input, operation: Operation, givenArgument: unknown, isResidentOut: boolean): Plan {
  const shape = toIntegers(given.shape, "shape");
  const stride = given.stride === undefined ? undefined : toIntegers(given.stride, "stride");
  if (stride && stride.length !== shape.length) {
    throw invalidArgument(`the stride ${shapeText(stride)} does not fit the shape ${shapeText(shape)}`);
  }
  const input = { ...given, shape, stride };
  const argument = checkedArgument(operation, givenArgument);
  return cachedPlan(input, operation, argument, isResidentOut) ?? makePlan(input, operation, argument, isResidentOut);
}

function makePlan(input: CheckedInput, operation: Operation, argument: Argument, isResidentOut: boolean): Plan {
  const { type, isResident: isResidentIn, shape: inputShape, stride } = input;
  const hash = hashOf(input, operation, argument, isResidentOut);
  const names = typeof operation === "string" ? Object.keys(argument as object) : [];
  const values = argument && toIntegers(Object.values(argument), "sizes");
  const module = wasm();
  const slot = nextSlot;
  const evicted = bySlot[slot];
  if (evicted && byHash.get(evicted.hash) === evicted) byHash.delete(evicted.hash);
  latest = undefined;
  writeLists(inputShape, stride, values);
  if (typeof operation === "string") checked(module, module.planRearrange(slot, operation, names));
  else checked(module, operation === TRANSPOSE ? module.planTranspose(slot) : module.planReshape(slot));

  const nextList = listReader();
  const shape = nextList();
  const [count, lowest, highest, keepsOrder] = nextList<[number, number, number, number]>();
  if (!shape.every(Number.isSafeInteger)) {
    throw new ShapewrightError("LIMIT_EXCEEDED", `the shape ${shapeText(shape)} has a size above 2^53`);
  }
  const plan: Plan = {
    hash,
    slot,
    operation,
    type,
    isResidentIn,
    isResidentOut,
    inputShape,
    stride,
    argument,
    names,
    values,
    shape,
    count,
    lowest,
    highest,
    keepsOrder: keepsOrder === 1,
    transfer: undefined,
    picks: undefined,
  };
  byHash.set(hash, plan);
  bySlot[slot] = plan;
  nextSlot = (slot + 1) % module.slotCount();
  return plan;
}
