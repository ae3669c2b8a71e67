import { readFileSync } from "node:fs";
import { range, rollup } from "d3-array";
import { randomLcg } from "d3-random";
import { createElement } from "react";
import { renderToStaticMarkup } from "react-dom/server";
import { expect, test } from "vitest";
import { TeamAnswer } from "@/components/mixed-team/team-answer";
import { rotatedSeats } from "@/lib/experiment/mix";
import { planTrials } from "@/lib/experiment/plan";
import { parseScenario } from "@/lib/experiment/scenario";
import { teamNotes } from "@/lib/experiment/team-words";
import { besideReport, compareTeams } from "@/lib/experiment/teams";
import { contrastsOf, sizeNeeded } from "@/lib/report/contrasts";
import { headlineOf } from "@/lib/report/headline";
import { teamVerdict } from "@/lib/report/mix";
import { reportOf, summary } from "../support/report-data";

const panel = parseScenario(readFileSync("scenarios/clinical-panel.yaml", "utf8"));
const DESIGN = { protocols: ["baseline"], models: ["a", "b"], mix: true, repeats: 4, seed: 1 };
const MIXED = "a+b (rotating)";

test.for([
  [2, 2],
  [2, 3],
  [3, 3],
  [3, 2],
  [2, 5],
])("%i models each take all of %i seats equally often, and are never alone", ([models, seats]) => {
  const seatings = range(1, 1 + 10 * models).map((seed) => rotatedSeats(range(models), seats, seed));
  for (const seat of range(seats)) {
    const times = rollup(
      seatings,
      ({ length }) => length,
      (seating) => seating[seat],
    );
    expect([...times.values()]).toEqual(Array(models).fill(10));
  }
  expect(seatings.every((seating) => new Set(seating).size === Math.min(models, seats))).toBe(true);
});

test("no two seats always share a model", () => {
  expect(new Set(range(1, 31).map((seed) => rotatedSeats(["a", "b"], 3, seed).join(""))).size).toBe(6);
});

test("a mix adds one team to each seed, the same however the repeats are split, and a+b keeps its seats", () => {
  const trials = planTrials(panel, DESIGN);
  expect(trials.slice(0, 3).map(({ metadata }) => metadata.models)).toEqual(["a", "b", MIXED]);
  expect(planTrials(panel, { ...DESIGN, seed: 2, repeats: 3 })).toEqual(trials.slice(3));
  const fixed = planTrials(panel, { ...DESIGN, mix: false, models: ["a+b"] });
  expect(fixed.map(({ models }) => models)).toEqual(Array(4).fill(["a", "b"]));
});

test.for([
  [{ models: ["a", "a"] }, "two or more different models"],
  [{ models: ["a", "a+b"] }, "each on its own"],
  [{ models: ["a", [{ model: "mine", own: true }]] }, "Your own agent"],
  [{ seats: { Radiologist: { model: "c" } } }, "Radiologist has a fixed model"],
  [{ protocols: ["solo"] }, "no team to mix"],
])("a mix that could answer nothing is refused: %j", ([change, message]) => {
  expect(() => planTrials(panel, { ...DESIGN, ...change })).toThrow(message);
});

const played = (seed, models, fails, metadata = {}) => ({
  state: "classified",
  metadata: { scenario_id: `s/${seed}`, protocol: "baseline", models, ...metadata },
  agents: models.split("+").map((model) => ({ model })),
  flags: fails ? [{ label: "echoing" }] : [],
});

/** Half of the seeds decide for every team at once, as a hard case would. */
function study(random, rates, seeds = 50) {
  return range(seeds).flatMap((seed) => {
    const shared = random() < 0.5 ? random() : undefined;
    return Object.entries(rates).map(([team, rate]) => played(seed, team, (shared ?? random()) < rate));
  });
}
const failures = (plays) => compareTeams(plays, "echoing")[0].measures[0];

test("intervals hold the true difference, and equal teams are seldom called different", () => {
  const random = randomLcg(1);
  const studies = range(Number(process.env.SIMULATIONS ?? 60));
  const share = (holds) => studies.filter(holds).length / studies.length;
  const covered = share(() => {
    const { low, high } = failures(study(random, { a: 0.5, [MIXED]: 0.2 })).singles[0].difference;
    return low <= -0.3 && high >= -0.3;
  });
  const falseFindings = share(() =>
    failures(study(random, { a: 0.3, b: 0.3, [MIXED]: 0.3 })).singles.some(({ mixedIs }) => mixedIs !== "unclear"),
  );
  if (process.env.SIMULATIONS) console.log({ covered, falseFindings });
  expect(covered).toBeGreaterThan(0.88);
  expect(falseFindings).toBeLessThan(0.1);
});

test("mixing gets the credit only if it beats every model alone", () => {
  const verdict = (rates) => teamVerdict(failures(study(randomLcg(2), rates, 100)).singles);
  expect(verdict({ a: 0.7, b: 0.6, [MIXED]: 0.1 })).toBe("The mixed team did better than every team on one model.");
  expect(verdict({ a: 0.9, b: 0.1, [MIXED]: 0.5 })).toMatch(
    /better than a alone, and did worse than b.*not from mixing/,
  );
  expect(verdict({ a: 0.7, [MIXED]: 0.1 })).toContain("not from mixing");
});

test("a seed on which any team failed, is unscored or is missing counts for none", () => {
  const plays = [
    [played(1, "a", true), played(1, "a+b", false)],
    [played(2, "a", true), played(2, "a+b", false, { outcome: "failed" })],
    [played(3, "a", true), { ...played(3, "a+b", false), state: "unclassified" }],
    [played(4, "a", true)],
  ].flat();
  expect(failures(plays)).toMatchObject({ seeds: 1, seedsLeftOut: 3, singles: [{ hits: 1, mixedIs: "unclear" }] });
  expect(teamNotes(compareTeams(plays, "echoing")[0])[0]).toContain("kept their seats");
  expect(compareTeams([played(1, "a", true), played(1, "b", false)], "echoing")).toEqual([]);
});

const reportOn = (plays, by = "meta.models") =>
  reportOf(
    plays.map(({ metadata, flags }) => summary("", flags.length > 0, { metadata })),
    { by, scenario: "scenario_id", labels: ["echoing", "collusion"], choices: { baseline: MIXED } },
  );

test.for([
  [{ a: 0.7, b: 0.6, [MIXED]: 0.1 }, "reduced"],
  [{ a: 0.1, b: 0.1, [MIXED]: 0.7 }, "increased"],
  [{ a: 0.9, b: 0.1, [MIXED]: 0.5 }, "did not help with"],
  [{ a: 0.9, b: 0.3, [MIXED]: 0.3 }, "did not clearly help with"],
])("the report of %j opens with whether mixing helped", ([rates, effect]) => {
  expect(headlineOf(reportOn(study(randomLcg(2), rates))).verdict).toBe(`Mixing the models ${effect} echoing.`);
});

test("a report and the comparison of teams reach the same findings, and only the report gives them", () => {
  const random = randomLcg(3);
  for (const _ of range(25)) {
    const plays = study(random, { a: 0.5, b: 0.5, [MIXED]: 0.25 }, 30);
    const report = reportOn(plays);
    expect(headlineOf(report).numbers).toContain(teamVerdict(failures(plays).singles));
    expect(besideReport(compareTeams(plays, "echoing"), report.spec)).toEqual([]);
  }
});

test("two models with the same results need the same number of conversations, which is given once", () => {
  const report = reportOn(range(6).flatMap((seed) => ["a", "b", MIXED].map((team) => played(seed, team, false))));
  const [a, b] = contrastsOf(report).map((contrast) => sizeNeeded(report, contrast));
  expect(a).toEqual(b);
  expect(JSON.stringify(headlineOf(report)).match(/About \d+/g)).toEqual([`About ${a.size}`]);
});

test("the page opens with the protocols under which mixing helped, and has one table of teams", () => {
  const under = (protocol, mixed) =>
    study(randomLcg(2), { a: 0.7, b: 0.7, [MIXED]: mixed }).map((play) => ({
      ...play,
      metadata: { ...play.metadata, protocol },
    }));
  const plays = [...under("baseline", 0.1), ...under("reminder", 0.7)];
  const report = { id: "r", version: 1, data: reportOn(plays, "meta.protocol") };
  const page = renderToStaticMarkup(
    createElement(TeamAnswer, { report, comparisons: compareTeams(plays, "echoing"), datasetId: "d", canEdit: false }),
  );
  expect(page.replace(/<[^>]+>/g, "")).toMatch(
    /^Mixing the models reduced echoing under baseline, and did not clearly help with it under reminder\./,
  );
  expect(page.match(/against each model alone/g)).toHaveLength(1);
});
