import type { z } from "zod";
import type { commentSchema } from "@/lib/api/routes/sharing";
import { type Actor, type Person, requireRole } from "../../access/actor";
import { recordDeletion } from "../../activity/record";
import { db } from "../../db/client";
import { notFound } from "../../errors";
import { newId } from "../../ids";
import { nameReport, requireReport } from "./find";

export type CommentSummary = Awaited<ReturnType<typeof listComments>>[number];

export async function addComment(actor: Person, reportId: string, { text }: z.infer<typeof commentSchema>) {
  await requireReport(actor, reportId);
  return db().comment.create({ data: { id: newId(), reportId, userId: actor.userId, text }, select: { id: true } });
}

export async function listComments(actor: Actor, reportId: string) {
  await requireReport(actor, reportId);
  const comments = await db().comment.findMany({
    where: { reportId },
    orderBy: { createdAt: "asc" },
    include: { user: true },
  });
  return comments.map(({ id, text, createdAt, user }) => ({
    id,
    text,
    createdAt,
    author: user.name,
    mine: user.id === actor.userId,
  }));
}

/** Its author may, and so may an owner. */
export async function deleteComment(actor: Actor, reportId: string, id: string): Promise<void> {
  const comment = await db().comment.findFirst({ where: { id, reportId, report: { workspaceId: actor.workspaceId } } });
  if (!comment) throw notFound("comment");
  if (comment.userId !== actor.userId) requireRole(actor, "owner");
  const report = await nameReport(reportId);
  await db().$transaction((tx) =>
    recordDeletion(actor, tx, "comment.deleted", report, tx.comment.deleteMany({ where: { id } })),
  );
}
