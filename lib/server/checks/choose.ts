import type { z } from "zod";
import type { checkQuerySchema } from "@/lib/api/routes/checks";
import { DEFAULT_CLASSIFIER } from "@/lib/classify/registry";
import type { Tuned } from "@/lib/classify/tuned/file";
import { db } from "../db/client";
import { readJson } from "../db/stored";
import { notFound, ServiceError } from "../errors";
import { isBase } from "../vectors/bases";
import type { Choice } from "./messages";

export type Named = z.infer<typeof checkQuerySchema>;

export async function choose(
  workspaceId: string,
  { classifier = DEFAULT_CLASSIFIER, version }: Named,
): Promise<Choice> {
  if (isBase(classifier)) {
    if (version) throw new ServiceError("invalid", '"version" goes only with a tuned classifier.');
    return { base: classifier };
  }
  const found = await db().tunedVersion.findFirst({
    where: { number: version, classifier: { workspaceId, OR: [{ id: classifier }, { name: classifier }] } },
    orderBy: { number: "desc" },
    select: { id: true },
  });
  if (!found) throw notFound(version ? "tuned classifier, or no such version of it" : "tuned classifier");
  return { versionId: found.id };
}

export async function loadTuned(id: string): Promise<Tuned> {
  const version = await db().tunedVersion.findUnique({ where: { id }, select: { profile: true } });
  if (!version) throw notFound("tuned classifier");
  return readJson("TunedVersion.profile", version.profile);
}
