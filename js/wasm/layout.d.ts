import type { WasmModule } from "../boundary.js";

/** The functions of bindings/layout. Lists go in and come out through the scratch buffer. */
export interface LayoutModule extends WasmModule {
  scratchAddress(): number;
  scratchBytes(): number;

  allocate(bytes: number): number;
  release(address: number): void;
  pin(): void;
  unpin(): void;

  slotCount(): number;
  /** Each reads a shape, strides and its own list, and writes the result's shape and what it needs of the input. */
  planTranspose(slot: number): boolean;
  planReshape(slot: number): boolean;
  planRearrange(slot: number, pattern: string, names: readonly string[]): boolean;
  prepareTransfer(slot: number, elementSize: number, isHostIn: boolean, isHostOut: boolean): boolean;
  _blockInput(slot: number, block: number): number;
  _blockOutput(slot: number, block: number): number;
  _runBlock(slot: number, block: number, inAddress: number, outAddress: number): void;
  listSourceOffsets(slot: number, first: number, count: number): boolean;

  /** Reads scale, mean and std. */
  preparePixels(
    toPixels: boolean,
    channels: string,
    isPlanar: boolean,
    valueBytes: number,
    pixelBytes: number,
  ): boolean;
  convertPixels(inAddress: number, outAddress: number, count: number, planeBytes: number): void;
}

export default function instantiate(): LayoutModule;
