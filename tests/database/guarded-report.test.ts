import { expect, test } from "vitest";
import { reportToHtml } from "@/components/report-document/to-html";
import { guardingOf, OWN_WORK_WARNING } from "@/lib/report/guarding";
import { getReport } from "@/lib/server/analytics/reports/get";
import { createReport } from "@/lib/server/analytics/reports/save";
import { rejectedDrafts } from "@/lib/transcript/guarded";
import { cleanBooking, echoingBooking } from "../support/conversations";
import { datasetFlagged, exported, newOwner } from "./workspace";

const guard = {
  guarded_by: "builtin-fast",
  guard_retries: 2,
  guard_tokens_in: 700,
  guard_tokens_out: 40,
  guard_cost: 0.25,
  guard_let_through: 1,
  guard_drafts: [{ after_turns: 2, speaker: "Guest", labels: ["echoing"], content: "Held back." }],
};

test("a saved report warns that the guard also scores, and adds up its retries", async () => {
  const owner = await newOwner();
  const dataset = await datasetFlagged(owner, [
    { ...echoingBooking("a"), metadata: { protocol: "baseline" } },
    ...["b", "c"].map((id) => ({ ...cleanBooking(id), metadata: { protocol: "guarded", ...guard } })),
  ]);
  const saved = async (filters) => getReport(owner, (await createReport(owner, { datasetIds: [dataset], filters })).id);
  const report = await saved({});
  expect(report.data.spec.by).toBe("meta.protocol");
  expect(report.answer.detail).toContain(OWN_WORK_WARNING);
  const html = await reportToHtml(report);
  expect(html).toContain(OWN_WORK_WARNING);
  expect(html).toContain(
    "4 drafts in 2 of them, and answering again took 4 requests, 1,400 tokens in and 80 out, $0.50",
  );
  expect(rejectedDrafts((await exported(owner, dataset))[1].metadata)).toEqual(guard.guard_drafts);

  const unguarded = await saved({ "meta.protocol": "baseline" });
  expect(unguarded.data).not.toHaveProperty("guarding");
  expect(unguarded.answer.detail).not.toContain(OWN_WORK_WARNING);
});

test.each([
  [{ classifier: "builtin" }, true],
  [{ classifier: "tuned" }, true],
  [{ classifier: "judge" }, false],
  [{ classifier: "judge", scoredBy: { judge: 5, tuned: 50 } }, true],
])("scores from %j are the guard's own: %s", (source, isOwn) => {
  expect(guardingOf([{ metadata: guard }], { kind: "classifier", sources: [source] }).alsoScores).toBe(isOwn);
});
