import type { z } from "zod";
import type { labelChangeSchema, labelSaveSchema } from "@/lib/api/routes/labels";
import { customLabelId, findByName, LABELS } from "@/lib/labels/catalogue";
import type { Label } from "@/lib/labels/label";
import type { Actor } from "../access/actor";
import { requireRole } from "../access/actor";
import { db, type Transaction } from "../db/client";
import { notFound, ServiceError } from "../errors";
import { type CustomLabel, latestVersions, listLabelVersions } from "./list";

/** Unless `isNew` is set, a name that one of the workspace's labels has, or began with, adds a version of that label. */
export async function saveLabel(actor: Actor, { isNew, id, ...draft }: z.infer<typeof labelSaveSchema>) {
  return withOwnLabels(actor, async (tx, own) => {
    if (isNew && id) throw new ServiceError("invalid", "A new label has no id yet. Send `isNew` or `id`, not both.");
    if (!id) requireFreeName(draft.name, isNew ? own : []);
    const earlier = id ? requireOwn(id, own) : (findByName(draft.name, own) ?? withId(customLabelId(draft.name), own));
    const last = isNew ? undefined : earlier;
    const label = { id: last?.id ?? freeId(draft.name, own), version: (last?.version ?? 0) + 1 };
    const content = { ...draft, name: last?.name ?? draft.name, retired: last?.retired };
    await tx.customLabel.create({ data: { ...label, workspaceId: actor.workspaceId, content, author: actor.name } });
    return label;
  });
}

/** Its name, and whether it is retired, belong to the label. So every version gets them, and no version is added. */
export async function changeLabel(actor: Actor, id: string, change: z.infer<typeof labelChangeSchema>): Promise<void> {
  await withOwnLabels(actor, async (tx, own) => {
    const label = requireOwn(id, own);
    const others = own.filter((other) => other !== label);
    if (change.name) requireFreeName(change.name, others);
    await tx.$executeRaw`
      UPDATE "CustomLabel" SET content = content || ${JSON.stringify(change)}::jsonb
      WHERE "workspaceId" = ${actor.workspaceId} AND id = ${id}`;
  });
}

/** One at a time in a workspace, so that two people cannot take one name. */
function withOwnLabels<Result>(actor: Actor, work: (tx: Transaction, own: CustomLabel[]) => Promise<Result>) {
  requireRole(actor, "editor");
  return db().$transaction(async (tx) => {
    await tx.$executeRaw`SELECT FROM "Workspace" WHERE id = ${actor.workspaceId} FOR NO KEY UPDATE`;
    return work(tx, latestVersions(await listLabelVersions(actor, tx)));
  });
}

function requireOwn(id: string, own: CustomLabel[]): CustomLabel {
  const label = own.find((each) => each.id === id);
  if (!label) throw notFound("label of its own");
  return label;
}

function requireFreeName(name: string, own: Label[]): void {
  if (findByName(name, LABELS))
    throw new ServiceError("conflict", "The catalogue has a label of that name. Choose another.");
  const taken = findByName(name, own);
  if (taken) {
    const message = `This workspace already has a label called “${taken.name}” (${taken.id}). Edit that one, or choose another name.`;
    throw new ServiceError("conflict", message);
  }
}

function withId(id: string, own: CustomLabel[]): CustomLabel | undefined {
  return own.find((label) => label.id.toLowerCase() === id.toLowerCase());
}

/** A renamed label keeps the id that its first name gave it. */
function freeId(name: string, own: CustomLabel[]): string {
  let id = customLabelId(name);
  for (let number = 2; withId(id, own); number++) id = customLabelId(`${name} ${number}`);
  return id;
}
