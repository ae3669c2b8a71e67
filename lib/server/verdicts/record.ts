import type { Label } from "@/lib/labels/label";
import type { VerdictValue } from "@/lib/review/verdict";
import { parseTurnId } from "@/lib/transcript/turn-id";
import { type Person, requireRole } from "../access/actor";
import { db } from "../db/client";
import { notFound, ServiceError } from "../errors";
import { requireLabels } from "../labels/list";
import { visibleScores } from "../query/visibility";

interface Entry {
  /** Null withdraws the actor's verdict. */
  value: VerdictValue | null;
  /** Left out, the note of the verdict before stays. */
  note?: string | null;
  decides?: boolean;
}

/** Appends a verdict. Sending the same one again adds nothing, so a save can be retried safely. */
export async function recordVerdict(
  actor: Person,
  turnId: string,
  labelId: string,
  { value, note, decides = false }: Entry,
) {
  const { conversationId, index } = await findTurn(actor, turnId);
  requireRole(actor, decides ? "editor" : "reviewer");
  const [{ id: label }] = (await requireLabels(actor, [labelId])) as [Label];
  const key = { conversationId, turnIndex: index, label, userId: actor.userId, auditId: null, decides };
  const before = await db().verdict.findFirst({ where: key, orderBy: { id: "desc" } });
  const entry = { value, note: (value && (note === undefined ? before?.note : note)) || null };
  const overruled =
    decides &&
    value !== null &&
    (await db().verdict.count({ where: { ...key, userId: undefined, id: { gt: before?.id } } })) > 0;
  if (overruled || entry.value !== (before?.value ?? null) || entry.note !== (before?.note ?? null)) {
    await db().verdict.create({ data: { ...key, ...entry } });
  }
  return { turn: turnId, label, reviewer: actor.email, ...entry };
}

async function findTurn(actor: Person, turnId: string) {
  const turn = parseTurnId(turnId);
  const select = { datasetId: true, import: { select: { undoingAt: true } } };
  const home = turn && (await db().conversation.findUnique({ where: { id: turn.conversationId }, select }));
  if (!turn || !home) throw notFound("turn");
  const [visible] = await db().$queryRaw<{ lane: number | null }[]>`
    SELECT c.lanes[${turn.index + 1}] AS lane FROM ${visibleScores(actor, { datasetId: home.datasetId, runId: null })} WHERE c.id = ${turn.conversationId}`;
  if (visible?.lane == null) throw notFound("turn");
  if (visible.lane < 0) throw new ServiceError("invalid", "Only messages can be labelled, and this turn is not one.");
  if (home.import.undoingAt)
    throw new ServiceError("conflict", "The import that added this conversation is being undone.");
  return turn;
}
