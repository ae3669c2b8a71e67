import { sum } from "d3-array";
import type { TriageQuery } from "@/lib/api/routes/verdicts";
import { ANY_CORE_LABEL, labelsMeant } from "@/lib/labels/core";
import { type Person, requireRole } from "../access/actor";
import { getConversation } from "../conversations/get";
import { db } from "../db/client";
import { findScope } from "../query/dataset";
import { type RunScope, visibleFlags } from "../query/visibility";
import { countFlags, countJudged, nextOpen } from "./triage-queue";

const BATCH = 4;

/** Triage opens on the core labels, since loops can outnumber them many times, unless none of them is flagged. */
export async function openingLabel(actor: Person, scope: RunScope): Promise<string | undefined> {
  const found = await db().$queryRaw<unknown[]>`
    SELECT f.turn FROM ${visibleFlags(actor, scope)} WHERE f.label = ANY(${labelsMeant(ANY_CORE_LABEL)}::text[]) LIMIT 1`;
  return found.length > 0 ? ANY_CORE_LABEL : undefined;
}

/**
 * The next conversations with a flag that the actor has not judged, which is also how a reviewer resumes.
 * They come without others' verdicts, so that a second opinion is independent.
 */
export async function triageBatch(actor: Person, datasetId: string, { run, label, order, after }: TriageQuery) {
  const scope = await findScope(actor, datasetId, run);
  requireRole(actor, "reviewer");
  const counts = await countFlags(actor, scope, label ? labelsMeant(label) : undefined);
  const labels = counts.map((each) => each.label);
  const [done, rows] = await Promise.all([
    countJudged(actor, scope, labels),
    nextOpen(actor, scope, { labels, order, after, limit: BATCH }),
  ]);
  const conversations = await Promise.all(
    rows.map(async ({ id }) => {
      const { conversation, results, rulings } = await getConversation(actor, datasetId, id, scope.runId ?? undefined);
      const own = rulings.flatMap(({ turn, label, verdicts }) => {
        const mine = verdicts.findLast((verdict) => verdict.reviewer === actor.email && !verdict.decides);
        return mine ? [{ turn, label, value: mine.value, note: mine.note }] : [];
      });
      return { id, conversation, results, own };
    }),
  );
  const last = rows[BATCH - 1];
  return {
    runId: scope.runId,
    total: sum(counts, (each) => each.flags),
    done,
    conversations,
    next: last ? `${last.rank}_${last.position}` : null,
  };
}
