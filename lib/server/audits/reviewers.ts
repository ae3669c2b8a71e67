import type { z } from "zod";
import type { handOverSchema } from "@/lib/api/routes/audits";
import type { Actor } from "../access/actor";
import { db, sql } from "../db/client";
import { ServiceError } from "../errors";
import { findAudit } from "./find";

/** The users who have reviewed the conversation `c`, or hold or held it in an audit. They cannot read it blind again. */
export const seenBy = sql`ARRAY(
  SELECT "userId" FROM "Verdict" WHERE "conversationId" = c.id
  UNION SELECT "userId" FROM "AuditItem" held JOIN "Audit" open ON open.id = held."auditId" AND open."closedAt" IS NULL
  WHERE "conversationId" = c.id AND "userId" IS NOT NULL
  UNION SELECT unnest("formerUserIds") FROM "AuditItem" WHERE "conversationId" = c.id)`;

export async function requireReviewers({ workspaceId }: Actor, userIds: string[]): Promise<void> {
  const able = await db().member.count({ where: { workspaceId, userId: { in: userIds }, role: { not: "viewer" } } });
  if (able < userIds.length)
    throw new ServiceError("invalid", "Every reviewer must be a member who may give verdicts.");
}

/**
 * Moves the unread conversations of one reviewer, or of nobody, to another. Any that the new reviewer has seen are
 * marked as not blind. An audit that was closed for want of a reader opens again for its last conversations.
 */
export async function handOver(actor: Actor, auditId: string, { from, to }: z.infer<typeof handOverSchema>) {
  const { closedAt, items } = await findAudit(actor, auditId, "editor");
  await requireReviewers(actor, [to]);
  const reopens = closedAt !== null && items.every((item) => item.submittedAt || item.userId === null);
  return db().$transaction(async (tx) => {
    const moved = await tx.$queryRaw<{ notBlind: boolean }[]>`
      UPDATE "AuditItem" moved SET "userId" = ${to}, marks = '[]', "notBlind" = ${reopens} OR ${to} = ANY(${seenBy}),
        "formerUserIds" = array_remove(array_append(moved."formerUserIds", moved."userId"), NULL)
      FROM "Conversation" c WHERE c.id = moved."conversationId" AND moved."submittedAt" IS NULL AND moved.id IN (
        SELECT min(id) FROM "AuditItem"
        WHERE "auditId" = ${auditId} AND "submittedAt" IS NULL AND "userId" IS NOT DISTINCT FROM ${from}::text
          AND "conversationId" NOT IN (SELECT "conversationId" FROM "AuditItem" WHERE "auditId" = ${auditId} AND "userId" = ${to})
        GROUP BY "conversationId")
      RETURNING moved."notBlind"`;
    if (moved.length === 0)
      throw new ServiceError("conflict", "That member already has all of these conversations in this audit.");
    if (reopens) await tx.audit.update({ where: { id: auditId }, data: { closedAt: null } });
    return { moved: moved.length, notBlind: moved.filter((item) => item.notBlind).length };
  });
}

/** How many of the datasets' conversations each user has given a verdict on. */
export async function countSeen(datasetIds: string[]): Promise<Map<string, number>> {
  const rows = await db().$queryRaw<{ userId: string; count: number }[]>`
    SELECT v."userId", count(DISTINCT c.id)::int AS count
    FROM "Verdict" v JOIN "Conversation" c ON c.id = v."conversationId"
    WHERE c."datasetId" = ANY(${datasetIds}) GROUP BY 1`;
  return new Map(rows.map(({ userId, count }) => [userId, count]));
}
