import { isAscii, isUtf8 } from "node:buffer";
import { type Mapping, unlessEmpty } from "@/lib/import/mapping";
import { type Actor, requireRole } from "../access/actor";
import { db } from "../db/client";
import { readJson } from "../db/stored";
import { notFound } from "../errors";
import { previewSample, type Sample } from "./sample";

/** A shape is always taken with no mapping, since that is all that a later file comes with. */
async function shapeOf(sample: Sample): Promise<string> {
  return (await previewSample(sample)).shape;
}

/** Has files of the sample's shape read with this mapping from now on, or by detection again if there is none. */
export async function rememberMapping(workspaceId: string, sample: Sample, mapping?: Mapping): Promise<void> {
  const shape = await shapeOf(sample);
  if (!mapping) await db().rememberedMapping.deleteMany({ where: { workspaceId, shape } });
  if (!mapping || !shape || !(await reads(sample, mapping))) return;
  const choice = { mapping, filename: sample.filename, createdAt: new Date() };
  await db().rememberedMapping.upsert({
    where: { workspaceId_shape: { workspaceId, shape } },
    create: { workspaceId, shape, ...choice },
    update: choice,
  });
}

/** What is remembered for the sample's shape, provided that it reads the sample. */
export async function recallMapping(workspaceId: string, sample: Sample): Promise<Mapping | undefined> {
  // Most workspaces remember nothing, and their uploads need no preview.
  if ((await db().rememberedMapping.count({ where: { workspaceId } })) === 0) return undefined;
  const found = await db().rememberedMapping.findFirst({ where: { workspaceId, shape: await shapeOf(sample) } });
  if (!found) return undefined;
  const stored = readJson("RememberedMapping.mapping", found.mapping);
  const { encoding, ...withoutEncoding } = stored;
  // Files with the same fields need not share an encoding, and another file's would garble this one.
  const mapping = encoding && (await isPlainlyUnicode(sample)) ? unlessEmpty(withoutEncoding) : stored;
  return mapping && (await reads(sample, mapping)) ? mapping : undefined;
}

async function reads(sample: Sample, mapping: Mapping): Promise<boolean> {
  return (await previewSample(sample, mapping)).conversations > 0;
}

async function isPlainlyUnicode({ bytes }: Sample): Promise<boolean> {
  for await (const chunk of bytes()) {
    const wholeLines = chunk.subarray(0, chunk.lastIndexOf(0x0a) + 1 || undefined);
    return isUtf8(wholeLines) && !isAscii(wholeLines);
  }
  return false;
}

export type RememberedMapping = Awaited<ReturnType<typeof listMappings>>[number];

export async function listMappings(actor: Actor) {
  requireRole(actor, "editor");
  const rows = await db().rememberedMapping.findMany({
    where: { workspaceId: actor.workspaceId },
    orderBy: { createdAt: "desc" },
    omit: { workspaceId: true },
  });
  return rows.map((row) => ({ ...row, mapping: readJson("RememberedMapping.mapping", row.mapping) }));
}

export async function forgetMapping(actor: Actor, shape: string): Promise<void> {
  const where = { workspaceId: actor.workspaceId, shape };
  if ((await db().rememberedMapping.count({ where })) === 0) throw notFound("remembered mapping");
  requireRole(actor, "editor");
  await db().rememberedMapping.deleteMany({ where });
}
