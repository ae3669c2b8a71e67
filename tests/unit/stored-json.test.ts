import { readFileSync } from "node:fs";
import fc from "fast-check";
import { expect, test } from "vitest";
import { buildReport } from "@/lib/report/build";
import { Census } from "@/lib/report/census";
import { resolveSpec } from "@/lib/report/resolve";
import { JSON_COLUMNS, readJson } from "@/lib/server/db/stored";
import { turnSchema } from "@/lib/transcript/conversation";

test("every JSON column of the database has a schema", () => {
  const models = readFileSync("prisma/schema.prisma", "utf8").matchAll(/^model (\w+) \{(.*?)^\}/gms);
  const columns = [...models].flatMap(([, model, fields]) =>
    [...fields.matchAll(/^ +(\w+) +Json\b/gm)].map(([, field]) => `${model}.${field}`),
  );
  const ofTurn = Object.keys(turnSchema.shape).map((field) => `Turn.${field}`);
  expect(columns.filter((column) => !ofTurn.includes(column)).sort()).toEqual(Object.keys(JSON_COLUMNS).sort());
});

test("a value of the wrong shape is refused with its column and place, and not as a bad request", () => {
  const read = () => readJson("Audit.strata", [{ group: "All", flagged: true, population: "many", drawn: 2 }]);
  expect(read).toThrow(/^Audit\.strata .*\[0\]\.population/s);
  expect(read).toThrow(expect.objectContaining({ name: "Error" }));
});

test("what is stored need not keep the limits of a request, and may have keys from a later version", () => {
  const later = { later: true };
  const mark = { turn: 1, label: "echoing", value: "yes" };
  const mapping = { speaker: "s".repeat(500), text: "text" };
  expect(readJson("AuditItem.marks", [{ ...mark, ...later }])).toEqual([mark]);
  expect(readJson("Judging.cap", { maxTokens: 0, ...later })).toEqual({ maxTokens: 0 });
  expect(readJson("Import.mapping", { ...mapping, ...later })).toEqual(mapping);
});

test("metadata keeps every key", () => {
  const text = '{"__proto__":"own","nested":[null]}';
  expect(JSON.stringify(readJson("Conversation.metadata", JSON.parse(text)))).toBe(text);
});

const LABELS = ["echoing", "silent_agreement"];
const oneOf = (...values) => fc.constantFrom(...values);
const verdict = fc.record({ reviewer: oneOf("a", "b"), value: oneOf("yes", "no", "unsure"), audit: oneOf("audit") });
const summary = fc.record({
  id: fc.uuid(),
  state: oneOf("classified", "classified", "unclassified", "failed"),
  metadata: fc.record({ variant: oneOf("a", "b", null), scenario: fc.nat(12), done: fc.boolean() }),
  agents: fc.array(fc.record({ role: oneOf("buyer", null), model: oneOf("m", "n") }), { minLength: 2, maxLength: 2 }),
  lanes: oneOf([0, 1], [0, 1, 0, 1, 0]),
  unscoredTurns: oneOf([]),
  flags: fc.array(fc.record({ turn: oneOf(1), label: oneOf(...LABELS), score: oneOf(0.9) }), { maxLength: 1 }),
  panel: oneOf(null, { rounds: 2, quietRounds: 1, sameModel: null, similarity: 0.5 }),
  rulings: fc.array(
    fc.record({ turn: oneOf(1), label: oneOf("echoing"), verdicts: fc.array(verdict, { maxLength: 3 }) }),
    { maxLength: 1 },
  ),
  audits: fc.record({ echoing: fc.record({ auditId: oneOf("audit"), group: oneOf("All"), flagged: fc.boolean() }) }),
});

test("any report is read back as it was saved", () => {
  const provenance = { kind: "classifier", sources: [], comparable: true, definition: "Words.", unfinished: [] };
  const keys = { within: "none", scenario: "scenario", outcome: "done", filters: {} };
  const property = fc.property(
    fc.array(summary, { maxLength: 30, size: "max" }),
    oneOf("meta.variant", "model", "none"),
    (summaries, by) => {
      fc.pre(summaries.some(({ state }) => state === "classified"));
      const { spec } = resolveSpec({}, { ...keys, by }, LABELS, summaries);
      const saved = JSON.stringify(buildReport(new Census(by).add(summaries), spec, provenance));
      const read = readJson("ReportVersion.data", JSON.parse(saved));
      expect(JSON.parse(JSON.stringify(read))).toEqual(JSON.parse(saved));
    },
  );
  fc.assert(property, { seed: 1, numRuns: 60 });
});
