// Watches and caps wasm memory. Import it before the package's first call.
const memories = [];

WebAssembly.Instance = class extends WebAssembly.Instance {
  constructor(...args) {
    super(...args);
    memories.push(...Object.values(this.exports).filter((value) => value instanceof WebAssembly.Memory));
  }
};

/** The size of all wasm memory. */
export const heapBytes = () => memories.reduce((sum, memory) => sum + memory.buffer.byteLength, 0);

/** Makes each memory refuse to grow past `bytes`, as on a small device. */
export function capHeap(bytes) {
  const { grow } = WebAssembly.Memory.prototype;
  WebAssembly.Memory.prototype.grow = function (pages) {
    if (this.buffer.byteLength + pages * 65536 > bytes) throw new RangeError("the memory is capped");
    return grow.call(this, pages);
  };
}
