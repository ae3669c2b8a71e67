import { isSameTurn, type Place, type SavedExample } from "@/lib/report/example";
import { db } from "../db/client";
import { readJson } from "../db/stored";
import { withoutRejected } from "./rulings";

interface VersionKey {
  reportId: string;
  number: number;
}

/** Rewrites the examples of a report's version, under a lock so that two changes do not lose one. */
export async function changeExamples(
  { reportId, number }: VersionKey,
  change: (examples: SavedExample[]) => SavedExample[],
): Promise<void> {
  const where = { reportId, number };
  await db().$transaction(async (tx) => {
    await tx.$executeRaw`SELECT FROM "Report" WHERE id = ${reportId} FOR NO KEY UPDATE`;
    const saved = await tx.reportVersion.findFirst({ where, select: { examples: true } });
    if (!saved) return;
    const examples = change(readJson("ReportVersion.examples", saved.examples));
    await tx.reportVersion.updateMany({ where, data: { examples } });
  });
}

export function withRemoved(examples: SavedExample[], copy: SavedExample): SavedExample[] {
  return [...examples.filter((each) => !isSameTurn(each, copy)), { ...copy, pinned: false, removed: true }];
}

/** Call it before deleting conversations. Their verdicts go with them, which would bring rejected examples back. */
export async function removeRejectedExamples(datasetId: string): Promise<void> {
  const copies = await db().$queryRaw<(VersionKey & Place)[]>`
    SELECT saved."reportId", saved.number, copy.*
    FROM "ReportVersion" saved, jsonb_to_recordset(saved.examples) copy("conversationId" text, turn int, label text)
    WHERE saved.sources @> ${JSON.stringify([{ datasetId }])}::jsonb`;
  const standing = new Set(await withoutRejected(copies));
  for (const copy of copies) {
    if (standing.has(copy)) continue;
    await changeExamples(copy, (examples) => examples.filter((each) => each.removed || !isSameTurn(each, copy)));
  }
}
