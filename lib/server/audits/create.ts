import { randomInt } from "node:crypto";
import type { z } from "zod";
import type { auditSchema } from "@/lib/api/routes/audits";
import { allocate, assign, type Drawn, smallestAudit } from "@/lib/review/audit-plan";
import type { Actor } from "../access/actor";
import { finishedDatasets } from "../datasets/finished";
import { db } from "../db/client";
import { ServiceError } from "../errors";
import { newId } from "../ids";
import { definedDifferently } from "../labels/definitions";
import { requireOfferedLabels } from "../labels/list";
import { freezeDatasets } from "../query/frozen";
import { candidates, countPopulations } from "./population";
import { requireReviewers, seenBy } from "./reviewers";

/** Draws the whole sample and deals it out at once, so that its size is fixed and no two reviewers can collide. */
export async function createAudit(actor: Actor, input: z.infer<typeof auditSchema>) {
  const { labels, groupBy, filters, hidePrompts, doubleShare, reviewerIds, seed = randomInt(2 ** 31) } = input;
  const scopes = (await finishedDatasets(actor, input.datasetIds)).map((dataset) => dataset.scope);
  const audited = await requireOfferedLabels(actor, labels);
  const differing = await definedDifferently(
    actor,
    scopes.map(({ runId }) => runId),
  );
  const mixed = audited.find(({ id }) => differing.includes(id));
  if (mixed)
    throw new ServiceError(
      "conflict",
      `These datasets were flagged under different definitions of “${mixed.name}”. Score them together first.`,
    );
  await requireReviewers(actor, reviewerIds);

  const lastPosition = await freezeDatasets(scopes);
  const frozen = scopes.map((scope) => ({ ...scope, lastPosition }));
  const counted = await countPopulations(actor, frozen, input);
  const populations = counted.map(({ group, flagged, population }) => ({ group, flagged, population }));
  const smallest = smallestAudit(populations);
  if (input.size < smallest)
    throw new ServiceError("invalid", `These groups need an audit of at least ${smallest} conversations.`);
  const strata = allocate(populations, input.size).map((stratum) => ({ ...stratum }));

  const drawn = await db().$queryRaw<(Drawn & { turnCount: number })[]>`
    SELECT c.id AS "conversationId", c."turnCount", (stratum.ordinality - 1)::int AS stratum, ${seenBy} AS "seenBy"
    FROM (
      SELECT *, row_number() OVER (PARTITION BY "group", flagged ORDER BY md5(${String(seed)} || fingerprint || "tagDigest"), position) AS place
      FROM (${candidates(actor, frozen, input)}) candidate
    ) c
    JOIN ROWS FROM (json_to_recordset(${JSON.stringify(strata)}::json) AS ("group" text, flagged bool, drawn int))
      WITH ORDINALITY stratum USING ("group", flagged)
    WHERE c.place <= stratum.drawn ORDER BY 2, c.place`;
  const turnCounts = new Map(drawn.map(({ conversationId, turnCount }) => [conversationId, turnCount]));
  const readings = assign(drawn, { reviewers: reviewerIds, doubleShare, seed }).map((reading) => ({
    ...reading,
    id: newId(),
    turnCount: turnCounts.get(reading.conversationId) ?? 0,
  }));

  return db().audit.create({
    data: {
      id: newId(),
      workspaceId: actor.workspaceId,
      labels,
      groupBy,
      filters,
      seed,
      hidePrompts,
      strata,
      sources: { createMany: { data: scopes.map(({ runId }) => ({ runId, lastPosition })) } },
      items: { createMany: { data: readings } },
    },
    select: { id: true },
  });
}
