// The layout module, and its scratch buffer.
import type { ArrayType, TypedArray } from "../dtype.js";
import instantiate, { type LayoutModule } from "../wasm/layout.js";

let instance: LayoutModule | undefined;

/** The module, instantiated on first use. */
export function wasm(): LayoutModule {
  instance ??= instantiate();
  return instance;
}

/** A view of wasm memory. Whatever allocates there may detach it, which leaves it with length 0. */
export function heapView(type: ArrayType, address: number, length: number): TypedArray {
  return new type(wasm().HEAPU8.buffer, address, length);
}

let numbers = new Float64Array(0);

/** The scratch buffer, as doubles. */
export function scratchNumbers(): Float64Array {
  if (numbers.length === 0) {
    const module = wasm();
    numbers = new Float64Array(module.HEAPU8.buffer, module.scratchAddress(), module.scratchBytes() / 8);
  }
  return numbers;
}

/** Puts lists where the next binding will read them. */
export function writeLists(...lists: (readonly number[] | undefined)[]): void {
  const scratch = scratchNumbers();
  let at = 0;
  for (const list of lists) {
    scratch[at++] = list?.length ?? -1;
    if (list) for (const number of list) scratch[at++] = number;
  }
}

/** Each call of the result gives the next list that the last binding wrote. */
export function listReader(): <List extends number[] = number[]>() => List {
  const scratch = scratchNumbers();
  let at = 0;
  return <List>() => {
    const list: number[] = [];
    for (let left = scratch[at++] as number; left > 0; left--) {
      // Small integers read from doubles would stay doubles, which slows all code that later sees the list.
      const number = scratch[at++] as number;
      list.push(number === (number | 0) ? number | 0 : number);
    }
    return list as List;
  };
}
