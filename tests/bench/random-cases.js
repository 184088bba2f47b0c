// Seeded random transposes that nothing was tuned to.

const DTYPE_BYTES = { uint8: 1, uint16: 2, float32: 4, float64: 8 };
const SHORT = [2, 3, 4, 5, 6, 7, 8];
const PRIMES = [11, 13, 17, 31, 53, 97, 251, 509, 1009];
const POWERS = [16, 32, 64, 128, 256, 512, 1024];
const ROUND = [10, 12, 24, 48, 80, 96, 100, 224, 320, 768];

/** Ranks 2 to 8, every element size, 64 kB to 4 MB. */
export function randomCases(count, seed = 1) {
  let state = seed;
  const below = (limit) => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return Math.floor((state / 2 ** 32) * limit);
  };
  const pick = (items) => items[below(items.length)];

  const cases = [];
  while (cases.length < count) {
    const rank = 2 + (cases.length % 7);
    const dtype = pick(Object.keys(DTYPE_BYTES));
    const shape = Array.from({ length: rank }, () => pick(pick([SHORT, SHORT, PRIMES, POWERS, ROUND])));
    const unused = shape.map((_, axis) => axis);
    const perm = shape.map(() => unused.splice(below(unused.length), 1)[0]);
    const bytes = shape.reduce((a, b) => a * b, DTYPE_BYTES[dtype]);
    const isIdentity = perm.every((axis, i) => axis === i);
    if (bytes >= 64 << 10 && bytes <= 4 << 20 && !isIdentity) cases.push({ dtype, shape, perm });
  }
  return cases;
}
