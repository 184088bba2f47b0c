// Random resident transposes, ranked by their time over a plain copy.
import { Tensor, transpose } from "shapewright/layout";
import { randomCases } from "./random-cases.js";
import { geometricMean, ratio } from "./report.js";
import { race } from "./timing.js";
import { describeCase, makeJob } from "./transpose-jobs.js";

const GOAL = 4;

export default async function ({ quick }) {
  const results = [];
  for (const testCase of randomCases(quick ? 70 : 350)) {
    const { data, shape, perm, outShape, out } = makeJob(testCase);
    const input = Tensor.from({ data, shape });
    const output = Tensor.zeros(outShape, input.dtype);
    const times = await race({ moved: () => transpose(input, perm, { out: output }), copied: () => out.set(data) }, 30);
    results.push({ ...testCase, overCopy: times.moved / times.copied });
    input.dispose();
    output.dispose();
  }
  results.sort((a, b) => b.overCopy - a.overCopy);

  const rowOf = (dtype) => {
    const ratios = results
      .filter((result) => dtype === "all" || result.dtype === dtype)
      .map((result) => result.overCopy);
    const withinGoal = ratios.filter((value) => value <= GOAL).length;
    return [dtype, ratios.length, ratio(geometricMean(ratios)), withinGoal, ratio(ratios[0])];
  };
  return [
    {
      title: "Random resident transposes of 64 kB to 4 MB, time over a copy",
      columns: ["Type", "Cases", "Geometric mean", `Within ${GOAL}x`, "Worst"],
      rows: ["float64", "float32", "uint16", "uint8", "all"].map(rowOf),
    },
    {
      title: "The slowest of them",
      columns: ["Tensor", "Time over a copy"],
      rows: results.slice(0, 8).map((result) => [describeCase(result), ratio(result.overCopy)]),
    },
  ];
}
