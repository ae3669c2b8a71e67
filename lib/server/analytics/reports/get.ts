import { answerOf } from "@/lib/report/answer";
import { isFromNewerVersion } from "@/lib/report/saved";
import type { Actor } from "../../access/actor";
import { recordActivity } from "../../activity/record";
import { db } from "../../db/client";
import { readJson } from "../../db/stored";
import { logError } from "../../log";
import { hasNewerAuditWork } from "./audits";
import { withNewerDefinitions } from "./definitions";
import { exampleSources, shownExamples } from "./examples";
import { findVersion, SAVED_BY_NEWER, type SavedVersion } from "./find";

export type ReportDetail = Awaited<ReturnType<typeof getReport>>;

export async function getReport(actor: Actor, id: string, number?: number) {
  const {
    reportId: _,
    number: version,
    examples,
    ...report
  } = await withNewerDefinitions(actor, await findVersion(actor, id, number));
  const versions = await db().reportVersion.findMany({
    where: { reportId: id },
    orderBy: { number: "desc" },
    select: { number: true, createdAt: true },
  });
  const shown = await shownExamples(actor, examples);
  return {
    id,
    version,
    versions,
    ...report,
    answer: answerOf(report.data),
    examples: shown,
    isStale: await hasNewerAuditWork(report),
    exampleSources: await exampleSources(actor, shown, report.sources),
  };
}

export async function listReports({ workspaceId }: Actor, only?: string[]) {
  const reports = await db().report.findMany({
    where: { workspaceId, id: only && { in: only } },
    orderBy: { createdAt: "desc" },
    include: { versions: { orderBy: { number: "desc" }, take: 1 } },
  });
  return reports
    .flatMap((report) => report.versions)
    .map(({ reportId, number, title, author, createdAt, data }) => ({
      id: reportId,
      version: number,
      title,
      author,
      createdAt,
      answer: listedAnswer(reportId, data),
    }));
}

/** One report that cannot be read must not take the list with it. */
function listedAnswer(reportId: string, data: unknown): ReturnType<typeof answerOf> {
  const instead = (sentence: string) => ({
    verdict: sentence,
    numbers: "",
    points: [],
    sentence,
    detail: "",
    checked: false,
  });
  if (isFromNewerVersion(data)) return instead(SAVED_BY_NEWER);
  try {
    return answerOf(readJson("ReportVersion.data", data));
  } catch (error) {
    logError(`could not read report ${reportId}`, error);
    return instead("This report cannot be read. The server's log says why.");
  }
}

/** A version as it may leave the workspace, in a link or a file. */
export async function forOutsiders(
  { title, notes, author, createdAt, data, examples }: SavedVersion,
  includeText: boolean,
) {
  return { title, notes, author, createdAt, data, examples: includeText ? await shownExamples(null, examples) : null };
}

export async function exportReport(
  actor: Actor,
  id: string,
  { version, includeText }: { version?: number; includeText: boolean },
) {
  const saved = await findVersion(actor, id, version);
  const report = await forOutsiders(await withNewerDefinitions(actor, saved), includeText);
  const detail = `Version ${saved.number}, ${includeText ? "with" : "without"} conversation text.`;
  await recordActivity(actor, db(), "report.exported", { id, name: saved.title, detail });
  return report;
}
