// The host's part of a copy: carrying runs of bytes to and from the scratch buffer. See cpp/kernels/transfer.hpp.
import { checked } from "../boundary.js";
import type { ArrayType, TypedArray } from "../dtype.js";
import type { LayoutModule } from "../wasm/layout.js";
import { mayOverlap, newArray } from "./arguments.js";
import { heapView, listReader, wasm } from "./wasm.js";

/** Below this many elements, a loop beats making a view. */
const SHORT_RUN = 16;

/** One prepared copy. A side in wasm memory is given by its address. */
export class Transfer {
  private readonly module: LayoutModule = wasm();
  private readonly blockCount: number;
  private readonly bypassesScratch: boolean;
  /** Runs are pairs of byte offsets, from and to. */
  private readonly gathered: number[];
  private readonly gatheredLength: number;
  private readonly scattered: number[];
  private readonly scatteredLength: number;
  /** Whether all of each side is one run of one block. */
  private readonly isWhole: boolean;
  private scratch: TypedArray;
  /** The first scattered run. */
  private result: TypedArray;

  constructor(
    private readonly slot: number,
    private readonly type: ArrayType,
    private readonly count: number,
    isHostIn: boolean,
    isHostOut: boolean,
  ) {
    checked(this.module, this.module.prepareTransfer(slot, type.BYTES_PER_ELEMENT, isHostIn, isHostOut));
    const nextList = listReader();
    const [blockCount, bypassesScratch, gatheredBytes, scatteredBytes] = nextList<[number, number, number, number]>();
    this.blockCount = blockCount;
    this.bypassesScratch = bypassesScratch === 1;
    this.gathered = nextList();
    this.gatheredLength = gatheredBytes / type.BYTES_PER_ELEMENT;
    this.scattered = nextList();
    this.scatteredLength = scatteredBytes / type.BYTES_PER_ELEMENT;
    this.isWhole = blockCount === 1 && !bypassesScratch && this.gathered.length <= 2 && this.scattered.length <= 2;
    this.scratch = this.scratchView();
    this.result = this.scatteredView(0);
  }

  /** From wasm memory to wasm memory. */
  runResident(from: number, to: number): void {
    this.module._runBlock(this.slot, 0, from, to);
  }

  /** `offset` is the index of the first element in `from`. With no `to`, it returns a new array. */
  run(from: TypedArray | number, offset: number, to: TypedArray | number | undefined): TypedArray | number {
    if (this.scratch.length === 0) {
      this.scratch = this.scratchView();
      this.result = this.scatteredView(0);
    }
    if (!this.isWhole) return this.stream(from, offset, to ?? newArray(this.type, this.count));

    if (typeof from !== "number") {
      if (from.length === this.gatheredLength) this.scratch.set(from as never);
      else this.gather(from, offset * this.type.BYTES_PER_ELEMENT, this.scratch, 0);
    }
    this.module._runBlock(this.slot, 0, addressOf(from), addressOf(to));
    if (to === undefined) return newArray(this.type, this.result);
    if (typeof to !== "number") to.set(this.result as never);
    return to;
  }

  private stream(given: TypedArray | number, offset: number, to: TypedArray | number): TypedArray | number {
    const { module, slot, scattered } = this;
    const size = this.type.BYTES_PER_ELEMENT;
    const isAliased = typeof given !== "number" && typeof to !== "number" && mayOverlap(given, to);
    const from = isAliased ? newArray(this.type, given) : given;
    const results: TypedArray[] = [];
    for (let i = 0; i < scattered.length; i += 2) results.push(this.scatteredView(i));

    for (let block = 0; block < this.blockCount; block++) {
      const inOrigin = offset * size + module._blockInput(slot, block);
      const outOrigin = module._blockOutput(slot, block);
      if (this.bypassesScratch) {
        this.gather(from as TypedArray, inOrigin, to as TypedArray, outOrigin);
        continue;
      }
      if (typeof from !== "number") this.gather(from, inOrigin, this.scratch, 0);
      module._runBlock(slot, block, addressOf(from), addressOf(to));
      for (let i = 0; i < results.length; i++) {
        (to as TypedArray).set(results[i] as never, (outOrigin + (scattered[2 * i + 1] as number)) / size);
      }
    }
    return to;
  }

  private gather(from: TypedArray, inOrigin: number, to: TypedArray, outOrigin: number): void {
    const { type, gathered, gatheredLength } = this;
    const { buffer, byteOffset } = from;
    const size = type.BYTES_PER_ELEMENT;
    for (let i = 0; i < gathered.length; i += 2) {
      const source = inOrigin + (gathered[i] as number);
      const target = (outOrigin + (gathered[i + 1] as number)) / size;
      if (gatheredLength < SHORT_RUN && copyNumbers(from, source / size, to, target, gatheredLength)) continue;
      to.set(new type(buffer, byteOffset + source, gatheredLength) as never, target);
    }
  }

  private scratchView(): TypedArray {
    return heapView(this.type, this.module.scratchAddress(), this.module.scratchBytes() / this.type.BYTES_PER_ELEMENT);
  }

  private scatteredView(index: number): TypedArray {
    return heapView(this.type, this.module.scratchAddress() + (this.scattered[index] ?? 0), this.scatteredLength);
  }
}

function addressOf(side: TypedArray | number | undefined): number {
  return typeof side === "number" ? side : 0;
}

/** Gives up at a NaN, whose bits may not survive being a number. */
function copyNumbers(from: TypedArray, source: number, to: TypedArray, target: number, length: number): boolean {
  for (let i = 0; i < length; i++) {
    const value = from[source + i] as number;
    if (Number.isNaN(value)) return false;
    to[target + i] = value;
  }
  return true;
}
