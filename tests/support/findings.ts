import { range } from "d3-array";
import { randomLcg } from "d3-random";
import type { Case } from "@/lib/findings/case";
import { rankFindings } from "@/lib/findings/rank";
import { CaseSample } from "@/lib/findings/sample";
import { survey } from "@/lib/findings/survey";

export function findingsOf(cases: Case[], focus?: string) {
  const sample = new CaseSample();
  for (const [at, each] of cases.entries()) sample.add(String(at).padStart(6, "0"), each);
  return rankFindings(survey(sample.evidence()), focus);
}

export interface Setting {
  size: number;
  rate: number;
  keys: number;
  /** Runs of each scenario. A scenario has its own rate, and half of the keys are fixed within it. */
  repeats?: number;
  /** The rate of echoing where `variant` is "b", which is half of the conversations. */
  planted?: number;
}

/** Two agents and three labels, with models, tools and metadata drawn at random. */
export function randomCases({ size, rate, keys, repeats = 1, planted }: Setting, random: () => number): Case[] {
  const draw = (values: number) => Math.floor(random() * values);
  const drawKey = (key: number) =>
    [`v${draw(2)}`, `v${draw(5)}`, random() < 0.1, 100 * random()][Math.floor(key / 2) % 4] ?? "";
  return range(size / repeats).flatMap((scenario) => {
    const proneness = repeats > 1 ? 0.1 + 1.8 * draw(2) : 1;
    const fixed = range(keys).map(drawKey);
    return range(repeats).map((): Case => {
      const variant = draw(2) ? "a" : "b";
      const echoing = planted !== undefined && variant === "b" ? planted : rate;
      const rates = Object.entries({ echoing, role_flip: rate / 2, repetition_loop: rate });
      const metadata = Object.fromEntries(fixed.map((value, key) => [`key${key}`, key % 2 ? drawKey(key) : value]));
      return {
        metadata: { ...metadata, scenario, variant },
        speakers: ["guest", "hotel"].map((role, place) => ({ name: role, role, place, model: `m${draw(3)}` })),
        turns: 12,
        tools: ["search", "book"].filter(() => draw(2)),
        flags: rates.flatMap(([label, own]) =>
          random() < own * proneness ? [{ label, agent: draw(2), turn: draw(12) }] : [],
        ),
      };
    });
  });
}

/** The share of datasets that show any concentration, or if one was planted, that one. */
export function shareFound(setting: Setting, datasets: number): number {
  const random = randomLcg(0.18);
  const shown = range(datasets).filter(() => {
    const { search, findings } = findingsOf(randomCases(setting, random), "echoing");
    if (setting.planted === undefined) return search === "found";
    return findings.some(({ label, filter }) => label === "echoing" && "meta.variant" in filter);
  });
  return shown.length / datasets;
}
