import { max, rollup, sum } from "d3-array";
import { LRUCache } from "lru-cache";
import { loadReaderOf } from "@/lib/classify/registry/load";
import type { Basis } from "@/lib/classify/tuned/basis";
import type { Lesson } from "@/lib/classify/tuned/lessons";
import { Pool } from "@/lib/classify/tuned/pool";
import { likelyGroupKey } from "@/lib/transcript/grouping";
import { systemActor } from "../access/actor";
import { db, type Sql, sql } from "../db/client";
import type { Syllabus } from "../db/tuning";
import { BIN } from "../query/dataset";
import { datasetFacets } from "../query/facets";
import { groupOf } from "../query/group";
import { requestVectors } from "../vectors/fill";
import { loadVectors } from "../vectors/store";

/** Of more turns than this, a random sample stands for the rest, so that a worker's memory is bounded. */
const MOST_TURNS = 150_000;
const LOADED_AT_ONCE = 100;
const IDLE_MS = 30 * 60_000;

interface Member {
  id: string;
  datasetId: string;
  group: string;
  turns: number;
}

interface Census {
  conversations: number;
  lastPosition: number;
  lastGrownAt: Date | null;
  /** How many conversations of the census before are left. */
  left: number;
}

export interface Classroom {
  pool: Pool;
  /** The conversations that belong in the pool, by id. */
  members: Map<string, Member>;
  /** Those of them that have no vectors yet. */
  unread: Set<string>;
  /** Those whose latest turns have none yet. Nothing waits for them, since a live dataset always has some. */
  growing: Set<string>;
  /** The datasets when last looked at. */
  seen: Census;
  sampled: boolean;
  groupKey: string;
}

const classrooms = new LRUCache<string, Classroom>({
  maxSize: 2 * MOST_TURNS,
  ttl: IDLE_MS,
  ttlAutopurge: true,
  updateAgeOnGet: true,
});

/**
 * The vectors of a syllabus's datasets, including every conversation that a lesson is about. They stay in this worker's
 * memory between questions. Any that are missing are requested, and join the pool in a later call.
 */
export async function loadClassroom(
  { base, datasetIds }: Pick<Syllabus, "base" | "datasetIds">,
  lessons: Lesson[],
  by?: string,
): Promise<Classroom> {
  const { basis } = await loadReaderOf(base);
  const datasets = await db().dataset.findMany({
    where: { id: { in: datasetIds }, workspaceId: { not: BIN } },
    orderBy: { id: "asc" },
    select: {
      id: true,
      workspaceId: true,
      roles: true,
      imports: {
        orderBy: { id: "asc" },
        select: { id: true, added: true, extended: true, tags: true, lastTurnAt: true },
      },
    },
  });
  // Whatever changes a dataset's conversations, their vectors or their groups also changes this key. Live turns do
  // so only when their conversations have doubled, so that a sample stays fair. Until then they join the pool as it is.
  const settled = datasets.map(({ imports, ...dataset }) => [
    dataset,
    imports.map(({ added, lastTurnAt, ...file }) => [file, lastTurnAt ? Math.floor(Math.log2(added + 1)) : added]),
  ]);
  const key = JSON.stringify([basis.space, by, settled]);
  const kept = classrooms.get(key);
  const inDatasets = sql`c."datasetId" = ANY(${datasetIds}::text[])`;
  const census = await takeCensus(inDatasets, kept?.seen.lastPosition ?? 0);
  const isIntact = kept?.seen.conversations === census.left;
  const classroom =
    kept && isIntact ? await catchUp(kept, inDatasets, census) : await enrol(basis, datasets, census, by);
  const turns = [...classroom.members.values()].reduce((total, member) => total + member.turns, 1);
  classrooms.set(key, classroom, { size: Math.min(turns, 2 * MOST_TURNS) });

  const taught = lessons.map(({ conversation }) => conversation).filter((id) => !classroom.members.has(id));
  if (taught.length > 0) admit(classroom, await listMembers(classroom.groupKey, sql`c.id = ANY(${taught}::text[])`));
  await topUp(classroom, lessons);
  return classroom;
}

async function takeCensus(inDatasets: Sql, positionBefore: number): Promise<Census> {
  const [census] = await db().$queryRaw<[Census]>`
    SELECT count(*)::int AS conversations, coalesce(max(position), 0) AS "lastPosition", max("grownAt") AS "lastGrownAt",
      count(*) FILTER (WHERE position <= ${positionBefore})::int AS left
    FROM "Conversation" c WHERE ${inDatasets}`;
  return census;
}

/** Takes in the conversations that have come or grown, while there is room. */
async function catchUp(classroom: Classroom, inDatasets: Sql, census: Census): Promise<Classroom> {
  const { members, growing, groupKey, seen } = classroom;
  if (census.conversations === seen.conversations && Number(census.lastGrownAt) === Number(seen.lastGrownAt))
    return classroom;
  const isChanged = sql`(c.position > ${seen.lastPosition} OR c."grownAt" >= ${seen.lastGrownAt ?? new Date(0)})`;
  let room = MOST_TURNS - sum(members.values(), ({ turns }) => turns);
  for (const member of await listMembers(groupKey, sql`${inDatasets} AND ${isChanged}`)) {
    const known = members.get(member.id);
    if (!known && room <= 0) classroom.sampled = true;
    else {
      room -= member.turns - (known?.turns ?? 0);
      members.set(member.id, member);
      growing.add(member.id);
    }
  }
  classroom.seen = census;
  return classroom;
}

async function enrol(
  basis: Basis,
  datasets: { id: string; workspaceId: string }[],
  seen: Census,
  by?: string,
): Promise<Classroom> {
  const groupKey = by ?? (await reportedGroupKey(datasets));
  const ids = datasets.map(({ id }) => id);
  const inDatasets = sql`c."datasetId" = ANY(${ids}::text[])`;
  const members = await listMembers(groupKey, inDatasets, MOST_TURNS);
  const sampled = members.length < seen.conversations;
  const classroom = {
    pool: new Pool(basis),
    members: new Map(),
    unread: new Set<string>(),
    growing: new Set<string>(),
    seen,
    sampled,
    groupKey,
  };
  admit(classroom, members);
  return classroom;
}

/** What a report of these datasets would compare, unless told otherwise. */
async function reportedGroupKey(datasets: { id: string; workspaceId: string }[]): Promise<string> {
  const [first] = datasets;
  if (!first) return "none";
  const scopes = datasets.map(({ id }) => ({ datasetId: id, runId: null }));
  return likelyGroupKey((await datasetFacets(systemActor(first.workspaceId), ...scopes)).metadata, datasets.length);
}

/** In order of fingerprint, so that the first few are a random sample. Each dataset has groups of its own. */
function listMembers(groupKey: string, condition: Sql, mostTurns = Number.MAX_SAFE_INTEGER): Promise<Member[]> {
  return db().$queryRaw<Member[]>`
    SELECT id, "datasetId", "datasetId" || ' ' || ${groupOf(groupKey)} AS "group", "turnCount" AS turns FROM (
      SELECT c.*, sum("turnCount") OVER (ORDER BY fingerprint, position) - "turnCount" AS before
      FROM "Conversation" c WHERE ${condition}
    ) c WHERE before < ${mostTurns}::float8 ORDER BY fingerprint, position`;
}

function admit({ members, unread }: Classroom, added: Member[]): void {
  for (const member of added) {
    members.set(member.id, member);
    unread.add(member.id);
  }
}

/** A conversation that is still growing counts as unread only if a lesson is about a turn that has no vector yet. */
async function topUp({ pool, members, unread, growing }: Classroom, lessons: Lesson[]): Promise<void> {
  const lastTaught = rollup(
    lessons,
    (own) => max(own, ({ turn }) => turn),
    ({ conversation }) => conversation,
  );
  for (const id of growing) if (lastTaught.has(id)) unread.add(id);
  const wanted = [...new Set([...unread, ...growing])];
  for (let start = 0; start < wanted.length; start += LOADED_AT_ONCE) {
    for (const { id, data, endsAt } of await loadVectors(pool.basis, wanted.slice(start, start + LOADED_AT_ONCE))) {
      if (data) pool.add(id, data, members.get(id)?.group);
      if (endsAt === null) growing.delete(id);
      else growing.add(id);
      if (endsAt === null || (lastTaught.get(id) ?? -1) < endsAt) unread.delete(id);
    }
  }
  if (unread.size > 0) await requestVectors(pool.basis, [...unread]);
}
