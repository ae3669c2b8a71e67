import { range } from "d3-array";
import { expect, test } from "vitest";
import { getReport } from "@/lib/server/analytics/reports/get";
import { createReport } from "@/lib/server/analytics/reports/save";
import { turnsBehind } from "@/lib/server/analytics/reports/turns-behind";
import { deleteDataset } from "@/lib/server/datasets/delete";
import { purgeNextDataset } from "@/lib/server/datasets/purge";
import { readAll, startAudit } from "./audit-support";
import { datasetFlagged, newMember, newOwner } from "./workspace";

test("a report on more conversations than are read at once counts, corrects and lists them all", async () => {
  const owner = await newOwner();
  const reviewer = await newMember(owner.workspaceId, "reviewer");
  // One in a hundred echoes. The last 200 are the fix's, and earn the highest rewards.
  const talks = range(4200).map((place) => ({
    id: `c${place}`,
    metadata: { variant: place < 4000 ? "baseline" : "fix", reward: Math.floor(place / 100) },
    turns: [
      place % 100 === 0
        ? { speaker: "guest", content: `Thanks for choosing our hotel, ${place}.`, labels: ["echoing"] }
        : { speaker: "guest", content: `Room ${place}, please.` },
    ],
  }));
  const dataset = await datasetFlagged(owner, talks);
  await readAll(reviewer, await startAudit(owner, dataset, [reviewer], { size: 24 }));

  const { id } = await createReport(owner, { datasetIds: [dataset] });
  const { data } = await getReport(owner, id);
  expect(data.tables[0].rows).toMatchObject([
    { conversations: 4000, flagged: 40, corrected: { value: 0.01 }, audit: { ofFlagged: { population: 40 } } },
    { conversations: 200, flagged: 2, corrected: { value: 0.01 }, audit: { ofUnflagged: { population: 198 } } },
  ]);
  expect(data.outcomes.map(({ value, all }) => [value, all.flagged])).toEqual([
    ["20.5 or less", 21],
    ["over 20.5", 21],
  ]);

  const listed = async (mark, page) =>
    (await turnsBehind(owner, id, mark, { page })).rows.map(({ example }) => example.externalId);
  expect(await listed({}, 3)).toEqual(["c4000", "c4100"]);
  expect(await listed({ outcome: "over 20.5" }, 2)).toEqual(["c4100"]);

  await deleteDataset(owner, dataset);
  while (await purgeNextDataset());
});
