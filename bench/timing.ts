import { quantile, range } from "d3-array";

const REPEATS = 40;

export async function time(work: () => Promise<unknown>): Promise<number> {
  const started = performance.now();
  await work();
  return performance.now() - started;
}

export const p95 = (times: number[]): number => quantile(times, 0.95) ?? Number.NaN;

/** Of requests in a row. `progress` runs from just over 0 to 1. */
export async function repeatedP95(work: (progress: number) => Promise<unknown>): Promise<number> {
  const times = [];
  for (const repeat of range(REPEATS)) times.push(await time(() => work((repeat + 1) / REPEATS)));
  return p95(times);
}

export function show(what: string, result: number | string): void {
  console.log(`  ${what}: ${typeof result === "number" ? `${Math.round(result)} ms` : result}`);
}
