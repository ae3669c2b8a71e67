import { rollup, sum } from "d3-array";
import type { Stratum } from "@/lib/review/audit-plan";
import { countedSample, groupsWithoutRate } from "@/lib/review/audit-sample";
import type { Role } from "@/lib/roles";
import { type Actor, requireRole, systemActor } from "../access/actor";
import { db } from "../db/client";
import { readJson } from "../db/stored";
import { notFound } from "../errors";
import { countDrawnFrom, type Draw } from "./population";

export type StoredAudit = Awaited<ReturnType<typeof findAudit>>;

export async function findAudit(actor: Actor, id: string, needed: Role = "viewer") {
  const audit = await db().audit.findFirst({
    where: { id, workspaceId: actor.workspaceId },
    include: {
      sources: {
        include: {
          run: {
            select: {
              classifier: true,
              version: true,
              thresholds: true,
              dataset: { select: { id: true, name: true } },
            },
          },
        },
      },
      items: { omit: { marks: true }, include: { user: { select: { name: true } } }, orderBy: { position: "asc" } },
    },
  });
  if (!audit) throw notFound("audit");
  requireRole(actor, needed);
  const { items, closedAt } = audit;
  const design = { ...audit, filters: readJson("Audit.filters", audit.filters) };
  const asDrawn = readJson("Audit.strata", audit.strata);
  const held = new Map(items.map((item) => [item.conversationId, item.stratum]));
  const read = new Map(items.filter((item) => item.submittedAt).map((item) => [item.conversationId, item.stratum]));
  const counted = countedSample(
    items.map((item) => ({ ...item, dealtTo: item.formerUserIds[0] ?? item.userId, submitted: !!item.submittedAt })),
  );
  const deleted = sum(asDrawn, (stratum) => stratum.drawn) - held.size;
  const remaining = deleted > 0 ? await recount(actor, design, asDrawn) : asDrawn;
  const [heldIn, readIn, countedIn] = [perStratum(held), perStratum(read), perStratum(counted)];
  const strata = remaining.map((stratum, place) => ({
    ...stratum,
    // A group that was renamed since the draw is not found by a recount.
    population: stratum.population || (heldIn.has(place) ? (asDrawn[place]?.population ?? 0) : 0),
    drawn: heldIn.get(place) ?? 0,
    read: readIn.get(place) ?? 0,
    counted: countedIn.get(place) ?? 0,
  }));
  const lacking = groupsWithoutRate(strata);
  const isRead = items.every((item) => item.submittedAt);
  return {
    ...design,
    strata,
    counted,
    deleted,
    isRead,
    state: stateOf(isRead, closedAt !== null, deleted),
    standing: {
      read: read.size,
      counted: counted.size,
      groupsWithoutRate: lacking,
      givesRate: strata.some(({ group, counted }) => counted > 0 && !lacking.includes(group)),
    },
  };
}

/** How many submitted readings of these conversations were not blind. */
export function countNotBlind({ items }: StoredAudit, among: { has(id: string): boolean }): number {
  return items.filter((item) => item.notBlind && item.submittedAt && among.has(item.conversationId)).length;
}

/** An audit whose unread conversations were deleted has nothing left to read, but was never finished. */
function stateOf(isRead: boolean, isClosed: boolean, deleted: number) {
  if (isClosed && (!isRead || deleted > 0)) return "closed";
  return isRead ? "finished" : "open";
}

function perStratum(strataById: Map<string, number>): Map<number, number> {
  return rollup(strataById.values(), (members) => members.length, Number);
}

/** The strata's sizes without a dataset that has been deleted. */
async function recount(actor: Actor, audit: Draw, strata: Stratum[]): Promise<Stratum[]> {
  if (audit.sources.length === 0) return strata.map((stratum) => ({ ...stratum, population: 0 }));
  const rows = await countDrawnFrom(systemActor(actor.workspaceId), audit);
  return strata.map((stratum) => ({
    ...stratum,
    population: rows.find((row) => row.group === stratum.group && row.flagged === stratum.flagged)?.population ?? 0,
  }));
}
