import type { z } from "zod";
import type { reportChangeSchema } from "@/lib/api/routes/reports";
import { clip } from "@/lib/display";
import { findLabel } from "@/lib/labels/catalogue";
import { buildReport, type ReportData } from "@/lib/report/build";
import { chooseExamples } from "@/lib/report/choose-examples";
import { nameIn } from "@/lib/report/definitions";
import { isSameTurn, type Place, type SavedExample } from "@/lib/report/example";
import type { Choices } from "@/lib/report/spec";
import { groupKeyName, METADATA_PREFIX } from "@/lib/transcript/grouping";
import { NO_VALUE } from "@/lib/transcript/metadata";
import { type Actor, requireRole } from "../../access/actor";
import { db, type Prisma } from "../../db/client";
import { ServiceError } from "../../errors";
import { newId } from "../../ids";
import { withoutRejected } from "../../query/rulings";
import { freezeDefinitions } from "./definitions";
import { copyExample } from "./examples";
import { findVersion } from "./find";
import { gatherReport, type ReportRequest } from "./plan";
import { findSummaries } from "./summaries";

/** A job gives the id, so that it can tell after a crash whether it has made the report already. */
export async function createReport(actor: Actor, request: ReportRequest, id = newId()) {
  const { title, ...frozen } = await freeze(actor, request, request);
  await db().report.create({
    data: { id, workspaceId: actor.workspaceId, versions: { create: { number: 1, title, ...toColumns(frozen) } } },
  });
  return { id, version: 1, title };
}

/** Adds a version from today's data, with the last one's settings where `changes` gives no others. Notes, pins and removals carry over. */
export async function refreshReport(actor: Actor, reportId: string, changes: z.infer<typeof reportChangeSchema> = {}) {
  const last = await findVersion(actor, reportId);
  requireRole(actor, "editor");
  const removed = last.examples.filter((example) => example.removed);
  const frozen = await freeze(
    actor,
    {
      ...last.data.spec,
      datasetIds: last.sources.map((source) => source.datasetId),
      ...changes,
    },
    changes,
    removed,
  );
  const pins = last.examples.filter((example) => example.pinned);
  const held = await findSummaries(
    actor,
    frozen.sources,
    frozen.data.spec,
    pins.map((pin) => pin.conversationId),
  );
  const pinned = pins.filter((pin) => held.some(({ id }) => id === pin.conversationId));
  const chosen = frozen.examples.filter((example) => !pinned.some((pin) => isSameTurn(pin, example)));
  const examples = [...(await withoutRejected(pinned)), ...chosen, ...removed];
  const wasRenamed = last.title !== defaultTitle(last.data, last.sources);
  const title = wasRenamed ? last.title : frozen.title;

  return db().$transaction(async (tx) => {
    await tx.$executeRaw`SELECT FROM "Report" WHERE id = ${reportId} FOR NO KEY UPDATE`;
    const number = (await tx.reportVersion.count({ where: { reportId } })) + 1;
    await tx.reportVersion.create({
      data: { reportId, number, title, notes: last.notes, ...toColumns({ ...frozen, examples }) },
    });
    return { id: reportId, version: number, title };
  });
}

/** A slip in a name must not save an answer to another question. */
function requireAsAsked({ by, baseline, contrast }: Choices, groups: string[]): void {
  if (by?.startsWith(METADATA_PREFIX) && groups.every((group) => group === NO_VALUE))
    throw new ServiceError("invalid", `No classified conversation has "${groupKeyName(by)}" in its metadata.`);
  const unknown = [baseline, contrast].find((name) => name !== undefined && !groups.includes(name));
  if (unknown !== undefined)
    throw new ServiceError("invalid", `There is no group "${unknown}". The groups are ${groups.join(", ")}.`);
}

async function freeze(actor: Actor, request: ReportRequest, asked: Choices, removed: Place[] = []) {
  const { datasets, sources, census, audits, spec, groups, comparable } = await gatherReport(actor, request, {
    toSave: true,
  });
  requireAsAsked(asked, groups);
  const labels = await freezeDefinitions(actor, sources, spec);
  const data = buildReport(census, spec, {
    kind: "classifier",
    definition: (labels.find(({ id }) => id === spec.primary) ?? findLabel(spec.primary))?.definition,
    labels: labels.length > 0 ? labels : undefined,
    comparable,
    ...audits.provenance(spec.primary),
    sources: datasets.map(({ name, isSample, run }) => ({
      name,
      modelWritten: isSample,
      classifier: run.classifier,
      version: run.version ?? "",
      thresholds: run.thresholds,
      tuning: run.tuning ?? undefined,
      scoredBy: run.scoredBy ?? undefined,
    })),
  });
  const examples: SavedExample[] = [];
  const quotable = census.quotable(spec.primary);
  for (const { summary, group, turn, label, status } of chooseExamples(quotable, spec, data.charted, removed)) {
    const example = await copyExample(actor, summary.source, { conversationId: summary.id, turn, label });
    examples.push({ ...example, group, status });
  }
  return {
    title: defaultTitle(data, sources),
    author: actor.name,
    sources,
    data,
    examples,
  };
}

function defaultTitle(data: ReportData, sources: { name: string }[]): string {
  const { primary, by } = data.spec;
  const grouping = by === "none" || by === "dataset" ? "" : `, by ${by.replace(METADATA_PREFIX, "")}`;
  return clip(`${nameIn(data, primary)} in ${sources.map(({ name }) => name).join(" and ")}${grouping}`, 200);
}

function toColumns({ author, sources, data, examples }: Omit<Awaited<ReturnType<typeof freeze>>, "title">) {
  return {
    author,
    sources,
    data: data as unknown as Prisma.InputJsonObject,
    examples,
  };
}
