import type { z } from "zod";
import type { namedSchema } from "@/lib/api/routes/inputs";
import { type Actor, requireRole } from "../access/actor";
import { recordDeletion } from "../activity/record";
import { db } from "../db/client";
import { readJson } from "../db/stored";
import { notFound, ServiceError } from "../errors";

export type TunedClassifier = Awaited<ReturnType<typeof listClassifiers>>[number];

export async function listClassifiers({ workspaceId }: Actor) {
  const classifiers = await db().tunedClassifier.findMany({
    where: { workspaceId },
    orderBy: { name: "asc" },
    omit: { workspaceId: true },
    include: { versions: { orderBy: { number: "desc" }, select: { id: true, tuning: true, createdAt: true } } },
  });
  const datasets = await db().dataset.findMany({
    where: { workspaceId },
    orderBy: { createdAt: "asc" },
    select: { id: true, name: true, currentRun: { select: { tunedVersionId: true } } },
  });
  const named = (some: typeof datasets) => some.map(({ id, name }) => ({ id, name }));
  return classifiers.map((classifier) => ({
    ...classifier,
    versions: classifier.versions.map(({ id, tuning, createdAt }) => {
      const { learned, thresholds, author, datasetIds } = readJson("TunedVersion.tuning", tuning);
      return {
        ...learned,
        thresholds,
        author,
        createdAt,
        learnedFrom: named(datasets.filter((dataset) => datasetIds.includes(dataset.id))),
        scores: named(datasets.filter(({ currentRun }) => currentRun?.tunedVersionId === id)),
      };
    }),
  }));
}

export async function renameClassifier(actor: Actor, id: string, { name }: z.infer<typeof namedSchema>): Promise<void> {
  await requireEditable(actor, id);
  const { workspaceId } = actor;
  await db().$transaction(async (tx) => {
    await tx.$executeRaw`SELECT FROM "Workspace" WHERE id = ${workspaceId} FOR NO KEY UPDATE`;
    if (await tx.tunedClassifier.findFirst({ where: { workspaceId, name, id: { not: id } } }))
      throw new ServiceError("conflict", "Another tuned classifier has that name. Choose another.");
    await tx.tunedClassifier.updateMany({ where: { id }, data: { name } });
  });
}

/** Its runs keep their own copies, so their scores stand and new files are still scored alike. */
export async function deleteClassifier(actor: Actor, id: string): Promise<void> {
  const { name } = await requireEditable(actor, id);
  await db().$transaction((tx) =>
    recordDeletion(actor, tx, "classifier.deleted", { id, name }, tx.tunedClassifier.deleteMany({ where: { id } })),
  );
}

async function requireEditable(actor: Actor, id: string) {
  const classifier = await db().tunedClassifier.findFirst({ where: { id, workspaceId: actor.workspaceId } });
  if (!classifier) throw notFound("tuned classifier");
  requireRole(actor, "editor");
  return classifier;
}
