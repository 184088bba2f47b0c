// `transpose` against the fastest peer of each case. "plain" returns a new array, "into" fills an existing one, and
// "resident" keeps both sides in the contender's own memory.
import { Tensor, transpose } from "shapewright/layout";
import { duration, geometricMean, ratio } from "./report.js";
import { race } from "./timing.js";
import { describeCase, makeJob, NAMED_CASES } from "./transpose-jobs.js";
import { loadPeers } from "./transpose-peers.js";

const MODES = ["plain", "into", "resident"];
const TINY_BYTES = 256;

const library = {
  plain: ({ data, shape, perm }) => ({ run: () => transpose({ data, shape }, perm).data }),
  into: ({ data, shape, perm, out }) => ({ run: () => transpose({ data, shape }, perm, { out }) }),
  resident({ data, shape, perm, outShape }) {
    const input = Tensor.from({ data, shape });
    const out = Tensor.zeros(outShape, input.dtype);
    const dispose = () => [input, out].map((tensor) => tensor.dispose());
    return { run: () => transpose(input, perm, { out }), read: () => out.toArray(), dispose };
  },
};

async function verify(name, task, mode, job, expected) {
  new Uint8Array(job.out.buffer).fill(0);
  const returned = await task.run();
  const result = task.read?.() ?? (mode === "plain" ? returned : job.out);
  // A sample of the large ones, or checking would take longer than timing.
  const step = 1 + 2 * Math.floor(expected.length / 100_000);
  for (let i = 0; i < expected.length; i += step) {
    if (result[i] !== expected[i]) throw new Error(`${name} is wrong for ${describeCase(job)}, ${mode}`);
  }
}

async function measure(peers, mode, job, expected, quick) {
  const tasks = {};
  for (const [name, contender] of Object.entries({ library, ...peers })) {
    const task = await contender[mode]?.(job);
    if (!task) continue;
    await verify(name, task, mode, job, expected);
    tasks[name] = { ...task, mayDropOut: name !== "library" };
  }
  const copy = mode === "plain" ? () => job.data.slice() : () => job.out.set(job.data);
  const {
    library: time,
    floor,
    ...peerTimes
  } = await race({ ...tasks, floor: copy }, quick ? 100 : 900, quick ? 2 : 6);
  for (const task of Object.values(tasks)) await task.dispose?.();
  const [peer, peerTime] = Object.entries(peerTimes).sort(([, a], [, b]) => a - b)[0];
  return { time, peer, speedup: peerTime / time, overCopy: time / floor };
}

export default async function ({ quick }) {
  const peers = await loadPeers();
  const results = [];
  for (const testCase of NAMED_CASES) {
    const job = makeJob(testCase);
    const expected = peers["loop by output"].plain(job).run();
    const modes = [];
    for (const mode of MODES) modes.push(await measure(peers, mode, job, expected, quick));
    results.push({ testCase, isTiny: job.data.byteLength <= TINY_BYTES, modes });
  }

  const judged = results.filter(({ isTiny }) => !isTiny);
  const summary = MODES.map((mode, i) => {
    const column = (key) => judged.map(({ modes }) => modes[i][key]);
    const figures = [
      geometricMean(column("speedup")),
      Math.min(...column("speedup")),
      geometricMean(column("overCopy")),
    ];
    return [mode, ...figures.map(ratio)];
  });
  const cell = ({ time, speedup, peer }) => `${duration(time)}, ${ratio(speedup)} ${peer}`;
  return [
    {
      title: `Transposes over ${TINY_BYTES} bytes, geometric mean of ${judged.length} cases`,
      columns: ["Mode", "Speed over the best peer", "In the worst case", "Time over a copy"],
      rows: summary,
    },
    {
      title: "Time per transpose, and speed over the best peer",
      columns: ["Case", "Tensor", ...MODES],
      rows: results.map(({ testCase, modes }) => [testCase.name, describeCase(testCase), ...modes.map(cell)]),
    },
  ];
}
