import type { Case } from "./case";

/** Keys that name what a conversation is a run of, most likely first. */
const SCENARIO_KEYS = ["scenario", "task", "problem", "question", "case", "instance", "sample"].flatMap((noun) => [
  `${noun}id`,
  noun,
  `${noun}name`,
]);

export interface Scenarios {
  key: string | null;
  /** For each case, a number that it shares with the other runs of its scenario. */
  of: number[];
}

export function findScenarios(cases: Case[]): Scenarios {
  const keys = [...new Set(cases.flatMap(({ metadata }) => Object.keys(metadata)))].sort();
  const likely = SCENARIO_KEYS.flatMap((name) =>
    keys.filter((key) => key.toLowerCase().replace(/[ _-]/g, "") === name),
  );
  for (const key of likely) {
    const firsts = new Map<unknown, number>();
    const of = cases.map(({ metadata }, at) => {
      if (metadata[key] === undefined) return at;
      if (!firsts.has(metadata[key])) firsts.set(metadata[key], at);
      return firsts.get(metadata[key]) ?? at;
    });
    if (firsts.size > 1 && of.some((first, at) => first !== at)) return { key, of };
  }
  return { key: null, of: cases.map((_, at) => at) };
}
