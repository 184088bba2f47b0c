// Times contenders side by side.

const BATCH_MS = 0.3;

/** Keeps results observable, so that no call can be optimised away. */
export let sink;

function repeat(run, calls) {
  for (let i = 0; i < calls; i++) sink = run();
}

async function timeBatch({ run, isAsync }, calls) {
  const start = performance.now();
  if (isAsync) for (let i = 0; i < calls; i++) sink = await run();
  else repeat(run, calls);
  return (performance.now() - start) / calls;
}

/**
 * Returns the milliseconds per call of each contender's fastest batch. A contender is a function, or `{ run, isAsync,
 * mayDropOut }`. They take turns for `budget` milliseconds. One that may drop out does so once it is three times
 * slower than another that may, which leaves the time to those that decide the result.
 */
export async function race(contenders, budget, leastRounds = 3) {
  const entries = Object.entries(contenders).map(([name, task]) => ({
    name,
    ...(typeof task === "function" ? { run: task } : task),
    calls: 1,
    best: Infinity,
  }));
  const isFarBehind = (entry) =>
    entry.mayDropOut && entries.some((other) => other.mayDropOut && entry.best > 3 * other.best);
  const start = performance.now();
  for (let round = 0; round < leastRounds || performance.now() < start + budget; round++) {
    const isWarm = round >= 2 && performance.now() > start + budget / 3;
    for (const entry of entries.filter((each) => !isWarm || !isFarBehind(each))) {
      // The first batch of a turn finds the caches filled by someone else.
      for (let batch = 0; batch < (entry.best < 5 ? 3 : 1); batch++) {
        const time = await timeBatch(entry, entry.calls);
        const isLongEnough = time * entry.calls > BATCH_MS / 2;
        if (isLongEnough) entry.best = Math.min(entry.best, time);
        else entry.calls = Math.ceil(Math.min(BATCH_MS / time, 100 * entry.calls));
        if (!isLongEnough) batch--;
      }
    }
  }
  return Object.fromEntries(entries.map(({ name, best }) => [name, best]));
}
