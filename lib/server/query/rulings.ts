import type { Ruling } from "@/lib/review/verdict";
import { db, sql } from "../db/client";
import { isAmong } from "../db/is-among";
import { flagOfResult } from "./visibility";

/** Whether the verdict `v` counts: it is its author's latest there, and not a withdrawal. */
export const verdictCounts = sql`v.value IS NOT NULL AND NOT EXISTS (
  SELECT FROM "Verdict" later
  WHERE later."conversationId" = v."conversationId" AND later."turnIndex" = v."turnIndex" AND later.label = v.label
    AND later."userId" = v."userId" AND later."auditId" IS NOT DISTINCT FROM v."auditId" AND later.decides = v.decides
    AND later.id > v.id)`;

/** Over the verdicts `v` on one label of one turn. The latest decision settles it, and "unsure" takes no side. */
const status = sql`CASE
  WHEN bool_or(v.decides) THEN
    CASE (array_agg(v.value ORDER BY v.id DESC) FILTER (WHERE v.decides))[1] WHEN 'yes' THEN 'confirmed' ELSE 'rejected' END
  WHEN bool_or(v.value = 'yes') AND bool_or(v.value = 'no') THEN 'disputed'
  WHEN bool_or(v.value = 'yes') THEN 'confirmed'
  WHEN bool_or(v.value = 'no') THEN 'rejected'
  ELSE 'unreviewed' END`;

/** Ties a verdict `v` to a flag `f`. */
const verdictOnFlag = sql`v."conversationId" = f."conversationId" AND v."turnIndex" = f.turn AND v.label = f.label`;

export const statusOfFlag = sql`(SELECT ${status} FROM "Verdict" v WHERE ${verdictOnFlag} AND ${verdictCounts})`;

const withVerdicts = sql`SELECT "conversationId" FROM "Verdict"`;

/** The same for many flags at once: only conversations with a verdict are looked into. */
export const quickStatusOfFlag = sql`CASE WHEN ${isAmong(sql`f."conversationId"`, withVerdicts)}
  THEN ${statusOfFlag} ELSE 'unreviewed' END`;

/** Verdicts are added and never changed, so this changes whenever a status in the dataset may have. */
export async function verdictStamp(datasetId: string, label?: string): Promise<string> {
  const { _count, _max } = await db().verdict.aggregate({
    where: { label, turn: { conversation: { datasetId } } },
    _count: true,
    _max: { id: true },
  });
  return `${_count} ${_max.id}`;
}

/** A Ruling a row, for the conversation `c`. */
export const rulingRows = sql`(
  SELECT v."turnIndex" AS turn, v.label, ${status} AS status,
    json_agg(json_build_object('reviewer', u.email, 'name', u.name, 'value', v.value, 'note', v.note,
      'audit', v."auditId", 'decides', v.decides) ORDER BY v.id) AS verdicts
  FROM "Verdict" v JOIN "User" u ON u.id = v."userId"
  WHERE v."conversationId" = c.id AND ${verdictCounts} GROUP BY 1, 2)`;

/** These two are about a row `ruling` of those. */
export const isDecided = sql`ruling.verdicts::jsonb @> '[{"decides": true}]'`;
export const isOpenDispute = sql`(ruling.status = 'disputed'
  OR (ruling.verdicts::jsonb @? '$[*] ? (@.value == "unsure" && @.audit != null)' AND NOT ${isDecided}))`;

/** The rulings as one JSON array. */
export const rulingsOfConversation = sql`
  (SELECT coalesce(json_agg(ruling ORDER BY ruling.turn, ruling.label), '[]') FROM ${rulingRows} ruling)`;

export const hasVerdicts = sql`EXISTS (SELECT FROM "Verdict" v WHERE v."conversationId" = c.id)`;

/** The same for a whole dataset at once. */
export const quickHasVerdicts = isAmong(sql`c.id`, withVerdicts);

/** Whether anyone ever said yes in the conversation `c`. */
export const hasYes = isAmong(sql`c.id`, sql`${withVerdicts} WHERE value = 'yes'`);

/** The confirmed labels that the result `r` of the conversation `c` missed, with a flag's turn, label and agent. */
export const addedTurns = sql`(
  SELECT v."turnIndex" AS turn, v.label, c.lanes[v."turnIndex" + 1] AS agent FROM "Verdict" v
  WHERE v."conversationId" = c.id AND r.state = 'classified' AND ${verdictCounts}
    AND NOT EXISTS (SELECT FROM "Flag" f WHERE ${flagOfResult} AND f.turn = v."turnIndex" AND f.label = v.label)
  GROUP BY v."turnIndex", v.label HAVING ${status} = 'confirmed')`;

type Placed = { conversationId: string; turn: number; label: string };

/** How each of `flags` stands now. It is null if its conversation has been deleted. */
export async function statusesOf(flags: Placed[]): Promise<(Ruling["status"] | null)[]> {
  if (flags.length === 0) return [];
  const places = JSON.stringify(
    flags.map(({ conversationId, turn, label }, place) => ({ conversationId, turn, label, place })),
  );
  const rows = await db().$queryRaw<{ status: Ruling["status"] | null }[]>`
    SELECT (SELECT ${statusOfFlag} FROM "Conversation" c WHERE c.id = f."conversationId") AS status
    FROM jsonb_to_recordset(${places}::jsonb) f("conversationId" text, turn int, label text, place int) ORDER BY f.place`;
  return rows.map((row) => row.status);
}

/** Those of `flags` that do not stand rejected now. */
export async function withoutRejected<Flag extends Placed>(flags: Flag[]): Promise<Flag[]> {
  const statuses = await statusesOf(flags);
  return flags.filter((_, place) => statuses[place] !== "rejected");
}
