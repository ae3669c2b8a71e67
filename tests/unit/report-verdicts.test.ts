import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { gatherFiles } from "@/cli/report/gather";
import { toReport } from "@/cli/report/to-report";
import { echoingBooking, jsonl } from "../support/conversations";

function judged(id, ...verdicts) {
  const record = echoingBooking(id);
  record.turns[4].verdicts = verdicts.map((verdict) => ({ label: "echoing", ...verdict }));
  return record;
}

test("a report from an export counts rejected flags, and quotes none of them", async () => {
  const folder = mkdtempSync(join(tmpdir(), "turnwise-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const file = join(folder, "export.jsonl");
  const records = [
    judged("rejected", { value: "no" }),
    judged("overruled", { value: "yes" }, { value: "no", decides: true }),
    judged("confirmed", { value: "yes" }),
    judged("unread"),
  ];
  writeFileSync(file, jsonl(records));
  const { data, examples } = toReport(await gatherFiles([file], { reference: true, withExamples: true }), {});
  expect(data.tables[0].rows[0].flagged).toBe(4);
  expect(examples.map(({ externalId }) => externalId)).toEqual(["confirmed", "unread"]);
});
