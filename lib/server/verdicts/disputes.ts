import type { z } from "zod";
import type { disputeQuerySchema } from "@/lib/api/routes/verdicts";
import type { Ruling } from "@/lib/review/verdict";
import { turnId } from "@/lib/transcript/turn-id";
import type { Actor } from "../access/actor";
import { db } from "../db/client";
import { findScope } from "../query/dataset";
import { isDecided, isOpenDispute, quickHasVerdicts, rulingRows } from "../query/rulings";
import { scoresToFilter } from "../query/visibility";

const PAGE_SIZE = 25;
const TEXT_SHOWN = 3000;

type Row = Ruling & {
  conversationId: string;
  externalId: string;
  speaker: string;
  role: string | null;
  content: string;
  before: { speaker: string; content: string } | null;
  total: number;
};

export interface DisputePage {
  disputes: (Omit<Row, "total"> & { turnId: string })[];
  total: number;
  page: number;
  pages: number;
}

/** Turns on which reviewers differ or an auditor is unsure, or those that an editor has decided. */
export async function listDisputes(
  actor: Actor,
  datasetId: string,
  { show, page }: z.infer<typeof disputeQuerySchema>,
): Promise<DisputePage> {
  const scope = await findScope(actor, datasetId);
  const wanted = show === "settled" ? isDecided : isOpenDispute;
  const rows = await db().$queryRaw<Row[]>`
    SELECT ruling.*, c.id AS "conversationId", c."externalId", t.speaker, left(t.content, ${TEXT_SHOWN}) AS content,
      c.agents -> c.lanes[ruling.turn + 1] ->> 'role' AS role, count(*) OVER ()::int AS total,
      (SELECT json_build_object('speaker', speaker, 'content', left(content, ${TEXT_SHOWN})) FROM "Turn"
        WHERE "conversationId" = c.id AND index < ruling.turn AND c.lanes[index + 1] >= 0 ORDER BY index DESC LIMIT 1) AS before
    FROM ${scoresToFilter(actor, scope)} CROSS JOIN LATERAL ${rulingRows} ruling
    JOIN "Turn" t ON t."conversationId" = c.id AND t.index = ruling.turn
    WHERE ${quickHasVerdicts} AND ${wanted}
    ORDER BY c.position, ruling.turn, ruling.label LIMIT ${PAGE_SIZE} OFFSET ${(page - 1) * PAGE_SIZE}`;
  // Deciding the last dispute on a page empties it.
  if (rows.length === 0 && page > 1) return listDisputes(actor, datasetId, { show, page: 1 });
  const total = rows[0]?.total ?? 0;
  const disputes = rows.map(({ total: _, ...row }) => ({ ...row, turnId: turnId(row.conversationId, row.turn) }));
  return { disputes, total, page, pages: Math.max(page, Math.ceil(total / PAGE_SIZE)) };
}
