import type { z } from "zod";
import type { readingSchema } from "@/lib/api/routes/audits";
import type { Mark } from "@/lib/review/mark";
import { turnLabelKey } from "@/lib/review/verdict";
import { NO_LANE } from "@/lib/transcript/lanes";
import { type Person, requireRole } from "../access/actor";
import { db } from "../db/client";
import { readJson } from "../db/stored";
import { notFound, ServiceError } from "../errors";

/** Saves a reviewer's marks. Submitting makes them verdicts for good, with a "no" on every message left unmarked. */
export async function saveReading(
  actor: Person,
  auditId: string,
  itemId: string,
  { marks, submit }: z.infer<typeof readingSchema>,
) {
  const { userId, workspaceId } = actor;
  const item = await db().auditItem.findFirst({
    where: { id: itemId, auditId, userId, audit: { workspaceId } },
    include: { audit: true, conversation: { select: { lanes: true } } },
  });
  if (!item) throw notFound("conversation for you to audit");
  requireRole(actor, "reviewer");
  const { audit, conversationId, conversation } = item;
  const lanes = conversation.lanes.slice(0, item.turnCount);
  const stray = marks.find(({ turn, label }) => (lanes[turn] ?? NO_LANE) === NO_LANE || !audit.labels.includes(label));
  if (stray)
    throw new ServiceError(
      "invalid",
      `The mark on turn ${stray.turn + 1} is not one of this audit's labels on a message.`,
    );

  if (item.submittedAt) {
    // The same submission may come twice, if the answer to the first was lost.
    if (!submit || canonical(marks) === canonical(readJson("AuditItem.marks", item.marks))) return;
    throw new ServiceError("conflict", "You have already submitted this conversation, with other marks.");
  }
  if (audit.closedAt) throw new ServiceError("conflict", "This audit has been closed.");

  const marked = new Map(marks.map((mark) => [turnLabelKey(mark), mark.value]));
  const messages = lanes.flatMap((lane, turn) => (lane === NO_LANE ? [] : [turn]));
  await db().$transaction(async (tx) => {
    const saved = await tx.auditItem.updateMany({
      where: { id: itemId, userId, submittedAt: null },
      data: { marks, submittedAt: submit ? new Date() : null },
    });
    if (!submit || saved.count === 0) return;
    await tx.verdict.createMany({
      data: messages.flatMap((turn) =>
        audit.labels.map((label) => ({
          conversationId,
          turnIndex: turn,
          label,
          userId,
          auditId,
          value: marked.get(turnLabelKey({ turn, label })) ?? "no",
        })),
      ),
    });
  });
}

function canonical(marks: Mark[]): string {
  return marks
    .map((mark) => `${turnLabelKey(mark)} ${mark.value}`)
    .sort()
    .join();
}
