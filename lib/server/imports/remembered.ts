import { createHash } from "node:crypto";
import { type Mapping, unlessEmpty } from "@/lib/import/mapping";
import { type Actor, requireRole } from "../access/actor";
import { db } from "../db/client";
import { readJson } from "../db/stored";
import { notFound } from "../errors";
import { previewSample, type Sample } from "./sample";

/**
 * What a file's choices are remembered under. It is taken with no mapping, since that is all that a later file comes with.
 * Files with the same fields need not share an encoding, so that has its own key, which also holds what was guessed.
 */
async function keysOf(sample: Sample): Promise<{ fields: string; encoding: string }> {
  const { shape, remarks } = await previewSample(sample);
  const doubts = remarks.filter(({ mend }) => mend?.includes("encoding"));
  if (!shape || doubts.length === 0) return { fields: shape, encoding: "" };
  const guess = doubts.find(({ code }) => code === "guessed-encoding")?.message;
  return { fields: shape, encoding: createHash("sha256").update(`${shape} ${guess}`).digest("hex").slice(0, 16) };
}

/** Has files of the sample's shape read with this mapping from now on, or by detection again if there is none. */
export async function rememberMapping(workspaceId: string, sample: Sample, mapping?: Mapping): Promise<void> {
  if (mapping && !(await reads(sample, mapping))) return;
  const keys = await keysOf(sample);
  const { encoding, ...fields } = mapping ?? {};
  await store(workspaceId, keys.fields, sample.filename, unlessEmpty(fields));
  await store(workspaceId, keys.encoding, sample.filename, unlessEmpty({ encoding }));
}

async function store(workspaceId: string, shape: string, filename: string, mapping?: Mapping): Promise<void> {
  if (!shape) return;
  if (!mapping) {
    await db().rememberedMapping.deleteMany({ where: { workspaceId, shape } });
    return;
  }
  const choice = { mapping, filename, createdAt: new Date() };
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
  const keys = Object.values(await keysOf(sample));
  const found = await db().rememberedMapping.findMany({ where: { workspaceId, shape: { in: keys } } });
  const parts = found.map((row) => readJson("RememberedMapping.mapping", row.mapping));
  const mapping = unlessEmpty(Object.assign({}, ...parts));
  return mapping && (await reads(sample, mapping)) ? mapping : undefined;
}

async function reads(sample: Sample, mapping: Mapping): Promise<boolean> {
  return (await previewSample(sample, mapping)).conversations > 0;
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
