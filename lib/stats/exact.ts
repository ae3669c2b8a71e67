/** A two-by-two table: of `size` units, `inside` are in some place, `hits` have some mark, and `both` are both. */
export interface Table {
  size: number;
  inside: number;
  hits: number;
  both: number;
}

/** Chances below this are dropped from a distribution, and no p-value is given as less. */
const NEGLIGIBLE = 1e-30;
/** Nearer than this many standard deviations to what is expected, the exact sum is not worth its time. */
const UNREMARKABLE_Z = 1.5;

const logFactorials = [0];

function logFactorial(value: number): number {
  for (let next = logFactorials.length; next <= value; next++) {
    logFactorials.push((logFactorials[next - 1] ?? 0) + Math.log(next));
  }
  return logFactorials[value] ?? 0;
}

const logChoose = (from: number, taken: number) =>
  logFactorial(from) - logFactorial(taken) - logFactorial(from - taken);

const logChance = ({ size, inside, hits }: Table, both: number) =>
  logChoose(hits, both) + logChoose(size - hits, inside - both) - logChoose(size, inside);

const fewest = ({ size, inside, hits }: Table) => Math.max(0, inside + hits - size);
const most = ({ inside, hits }: Table) => Math.min(inside, hits);

export const canVary = (table: Table) => fewest(table) < most(table);

/** How many more hits are inside than chance would put there, in standard deviations. */
export function excess(tables: Table[]): number {
  let [over, variance] = [0, 0];
  for (const { size, inside, hits, both } of tables.filter(canVary)) {
    over += both - (inside * hits) / size;
    variance += (inside * (size - inside) * hits * (size - hits)) / (size * size * (size - 1));
  }
  return variance > 0 ? over / Math.sqrt(variance) : 0;
}

/** The least that `exactTest` could give for tables with these margins. */
export function smallestP(tables: Table[]): number {
  let [low, high] = [0, 0];
  for (const table of tables) {
    low += logChance(table, fewest(table));
    high += logChance(table, most(table));
  }
  return Math.min(1, 2 * Math.exp(Math.min(low, high)));
}

/** Fisher's exact test, over strata: twice the tail of the sum of `both`. It is 1 for a sum near its expectation. */
export function exactTest(tables: Table[]): number {
  const z = excess(tables);
  if (Math.abs(z) < UNREMARKABLE_Z) return 1;
  let chances = new Float64Array([1]);
  // The place in `chances` of the sum that was seen.
  let seen = 0;
  for (const table of tables.filter(canVary)) {
    const [least, span] = [fewest(table), most(table) - fewest(table)];
    const sums = new Float64Array(chances.length + span);
    for (let step = 0; step <= span; step++) {
      const chance = Math.exp(logChance(table, least + step));
      if (chance < NEGLIGIBLE) continue;
      for (let at = 0; at < chances.length; at++)
        sums[at + step] = (sums[at + step] ?? 0) + chance * (chances[at] ?? 0);
    }
    const start = sums.findIndex((chance) => chance >= NEGLIGIBLE);
    chances = sums.subarray(start, sums.findLastIndex((chance) => chance >= NEGLIGIBLE) + 1);
    seen += table.both - least - start;
  }
  const tail = chances.reduce((total, chance, at) => ((z > 0 ? at >= seen : at <= seen) ? total + chance : total), 0);
  return Math.min(1, Math.max(NEGLIGIBLE, 2 * tail));
}

/**
 * Tarone's form of Bonferroni's correction: the number to divide `level` by, given each test's `smallestP`.
 * A test that could never pass the bar does not raise it.
 */
export function taroneDivisor(smallest: number[], level: number): number {
  const ascending = smallest.toSorted((a, b) => a - b);
  let divisor = 1;
  while ((ascending[divisor] ?? 1) <= level / divisor) divisor++;
  return divisor;
}
