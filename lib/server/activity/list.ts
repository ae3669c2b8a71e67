import type { z } from "zod";
import { ACTION_NAMES, ACTIONS, type Action } from "@/lib/activity";
import type { activityQuerySchema } from "@/lib/api/routes/team";
import { type Actor, requireRole } from "../access/actor";
import { db } from "../db/client";

const PAGE_SIZE = 50;

export type ActivityPage = Awaited<ReturnType<typeof listActivity>>;

export async function listActivity(actor: Actor, { kind, person, page: asked }: z.infer<typeof activityQuerySchema>) {
  requireRole(actor, "owner");
  const where = {
    workspaceId: actor.workspaceId,
    actorId: person || undefined,
    action: { in: ACTION_NAMES.filter((action) => !kind || ACTIONS[action][0] === kind) },
  };
  const total = await db().activity.count({ where });
  const pages = Math.max(1, Math.ceil(total / PAGE_SIZE));
  const page = Math.min(asked, pages);
  const rows = await db().activity.findMany({
    where,
    orderBy: { id: "desc" },
    skip: (page - 1) * PAGE_SIZE,
    take: PAGE_SIZE,
  });
  const entries = rows.map((row) => ({
    id: row.id,
    createdAt: row.createdAt,
    action: row.action as Action,
    actor: { id: row.actorId, name: row.actorName, email: row.actorEmail },
    subject: { id: row.subjectId, name: row.subjectName },
    detail: row.detail,
  }));
  return { entries, total, page, pages };
}

/** Everyone in the log, also those who have left. */
export async function listActivePeople(actor: Actor) {
  requireRole(actor, "owner");
  return db().$queryRaw<{ id: string; email: string }[]>`
    SELECT "actorId" AS id, max("actorEmail") AS email FROM "Activity"
    WHERE "workspaceId" = ${actor.workspaceId} AND "actorId" IS NOT NULL GROUP BY 1 ORDER BY 2`;
}
