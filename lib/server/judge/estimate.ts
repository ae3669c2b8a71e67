import { mean } from "d3-array";
import { toClassifierInput } from "@/lib/classify/input";
import { estimateJudging } from "@/lib/classify/judge";
import type { Actor } from "../access/actor";
import { loadEach } from "../conversations/load";
import { db, Prisma, sql } from "../db/client";
import { requireOfferedLabels } from "../labels/list";
import { findDataset } from "../query/dataset";

const SAMPLE = 100;

export type JudgeEstimate = Awaited<ReturnType<typeof estimateRun>>;

/**
 * Scaled up from a sample. It takes nothing off for cached replies. Nobody knows yet which conversations a judge that
 * teaches will read, so for `teach` it takes the longest.
 */
export async function estimateRun(actor: Actor, datasetId: string, labelIds: string[], teach?: number) {
  await findDataset(actor, datasetId, "editor");
  const labels = await requireOfferedLabels(actor, labelIds);
  const conversations = Math.min(await db().conversation.count({ where: { datasetId } }), teach ?? Infinity);
  const longest = sql`ORDER BY octet_length(agents::text) + (SELECT sum(octet_length(content) + 40) FROM "Turn" WHERE "conversationId" = c.id) DESC NULLS LAST LIMIT ${conversations}`;
  const sample = await db().$queryRaw<{ id: string }[]>`
    SELECT id FROM (SELECT id, fingerprint FROM "Conversation" c WHERE "datasetId" = ${datasetId} ${teach ? longest : Prisma.empty}) c
    ORDER BY fingerprint LIMIT ${SAMPLE}`;
  const estimates: ReturnType<typeof estimateJudging>[] = [];
  for await (const [, conversation] of loadEach(sample.map(({ id }) => id)))
    estimates.push(estimateJudging(toClassifierInput(conversation), labels));
  const scaled = (key: "requests" | "input" | "output") =>
    Math.round(conversations * (mean(estimates, (each) => each[key]) ?? 0));
  return { conversations, requests: scaled("requests"), input: scaled("input"), output: scaled("output") };
}
