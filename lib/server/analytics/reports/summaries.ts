import { conversationQuerySchema } from "@/lib/api/routes/conversations";
import { getOrAdd } from "@/lib/get-or-add";
import { GUARD_KEYS } from "@/lib/report/guarding";
import { SEEDED_SCENARIO, type Spec } from "@/lib/report/spec";
import type { Summary } from "@/lib/report/summary";
import { METADATA_PREFIX } from "@/lib/transcript/grouping";
import { failedToPlay, PLAYED_KEYS, PLAYED_MARKS } from "@/lib/transcript/played";
import type { Actor } from "../../access/actor";
import { db, Prisma, type Sql, sql } from "../../db/client";
import { readAhead } from "../../db/read-ahead";
import { readJson, type Stored } from "../../db/stored";
import { conversationFilter } from "../../query/filter";
import { frozenScores, wasFlagged } from "../../query/frozen";
import { hasVerdicts, rulingsOfConversation } from "../../query/rulings";
import { stretchesOf } from "../../query/stretches";
import { flagOfResult } from "../../query/visibility";

/** What a report read from one dataset. */
export type Source = Stored<"ReportVersion.sources">[number];

export type SourcedSummary = Summary & { source: Source };

type Keys = Pick<Spec, "by" | "within" | "scenario" | "outcome" | "filters">;

/** Narrows what is loaded, for a reader who needs less than a whole report does. */
interface Only {
  /** Leaves out the flags of other labels. */
  label?: string;
  /** A condition on `c` and `r`. */
  where?: Sql;
}

/** Conversations with the same state, agents and metadata, which come once for all of them. The texts are JSON. */
interface Alike {
  state: Summary["state"];
  agents: string;
  /** The values of the keys that the report names. */
  named: string;
  /** What an experiment or a guard wrote, if one did. */
  staged: string | null;
  members: string;
}

type Member = [
  position: number,
  id: string,
  lanes: string,
  unscoredTurns: number[] | null,
  flags: [turn: number, label: string, score: number][] | null,
  panel: unknown,
  rulings: Summary["rulings"] | null,
];

const STRETCH = 4000;
const NONE: never[] = [];
const NO_AUDITS = {};

/** One stretch of a source, as a condition on `c`, with its summaries in the order of import. */
export interface Stretch {
  source: Source;
  within: Sql;
  summaries: SourcedSummary[];
}

/** A few thousand summaries at a time. They share whatever parts are alike. */
export async function* scanSummaries(
  actor: Actor,
  sources: Source[],
  keys: Keys,
  only: Only = {},
): AsyncGenerator<Stretch> {
  for (const source of sources) {
    const load = async (within: Sql) => ({ within, rows: await loadAlike(actor, source, keys, only, within) });
    for await (const { within, rows } of readAhead(await stretchesOf(source.datasetId, STRETCH), load))
      yield { source, within, summaries: toSummaries(rows, source, keys) };
  }
}

/** Those of a few conversations that are in the sources, and pass the filters. */
export async function findSummaries(actor: Actor, sources: Source[], keys: Keys, ids: string[]) {
  if (ids.length === 0) return [];
  const load = async (source: Source) =>
    toSummaries(await loadAlike(actor, source, keys, {}, sql`c.id = ANY(${ids}::text[])`), source, keys);
  return (await Promise.all(sources.map(load))).flat();
}

function toSummaries(rows: Alike[], source: Source, keys: Keys): SourcedSummary[] {
  const lanesOf = sharing((text): number[] => JSON.parse(`[${text.slice(1, -1)}]`));
  const names = namedKeys(keys);
  const placed = rows.flatMap((row) => {
    const agents = (JSON.parse(row.agents) as (string | null)[][]).map(([role, model]) => ({ role, model }));
    const named = (JSON.parse(row.named) as (string | null)[]).map((value, place) => [names[place], value]);
    const metadata = { ...Object.fromEntries(named), ...JSON.parse(row.staged ?? "{}") };
    // An earlier version of Turnwise stored these as classified.
    const state = failedToPlay(metadata) ? "unclassified" : row.state;
    return (JSON.parse(row.members) as Member[]).map(([position, id, laneText, unscored, flags, panel, rulings]) => {
      const lanes = lanesOf(laneText);
      const summary: SourcedSummary = {
        id,
        state,
        metadata,
        agents,
        lanes,
        unscoredTurns: unscored ?? NONE,
        flags: flags?.map(([turn, label, score]) => ({ turn, label, score })) ?? NONE,
        panel: panel ? readJson("Result.panel", panel) : null,
        rulings: rulings?.filter(({ turn }) => turn < lanes.length) ?? NONE,
        source,
        dataset: source.name,
        audits: NO_AUDITS,
      };
      return { position, summary };
    });
  });
  return placed.sort((a, b) => a.position - b.position).map(({ summary }) => summary);
}

/** Each key more makes more kinds of conversation for a report to keep. */
function namedKeys({ scenario, outcome, by, within }: Keys): string[] {
  const grouping = [by, within].filter((key) => key.startsWith(METADATA_PREFIX));
  const seed = scenario === SEEDED_SCENARIO ? ["seed"] : [];
  return [scenario, outcome, ...grouping.map((key) => key.slice(METADATA_PREFIX.length)), ...seed];
}

/** It groups by short texts in the "C" collation, since comparing jsonb would take longer than all the rest. */
function loadAlike(actor: Actor, source: Source, keys: Keys, { label, where = sql`TRUE` }: Only, stretch: Sql) {
  const values = Prisma.join(namedKeys(keys).map((name) => sql`c.metadata ->> ${name}::text`));
  return db().$queryRaw<Alike[]>`
    SELECT CASE WHEN r.state = 'classified' THEN 'classified' WHEN r.state = 'failed' THEN 'failed' ELSE 'unclassified' END
        COLLATE "C" AS state,
      array_to_json(ARRAY(SELECT ARRAY[agent ->> 'role', agent ->> 'model'] FROM jsonb_array_elements(c.agents) agent))::text
        COLLATE "C" AS agents,
      array_to_json(ARRAY[${values}])::text COLLATE "C" AS named,
      CASE WHEN c.metadata -> 'guarded_by' IS NOT NULL OR ${Prisma.join(
        PLAYED_MARKS.map((key) => sql`jsonb_exists(c.metadata, ${key})`),
        " OR ",
      )} THEN (
        SELECT json_object_agg(key, c.metadata ->> key)::text
        FROM unnest(CASE WHEN c.metadata -> 'guarded_by' IS NOT NULL THEN ${GUARD_KEYS}::text[] END
          || CASE WHEN jsonb_exists_any(c.metadata, ${PLAYED_MARKS}::text[]) THEN ${PLAYED_KEYS}::text[] END) key) END
        COLLATE "C" AS staged,
      json_agg(json_build_array(c.position, c.id, c.lanes::text, nullif(r."unscoredTurns", '{}'),
        CASE WHEN r."flagCount" > 0 THEN ARRAY(
          SELECT json_build_array(f.turn, f.label, f.score) FROM "Flag" f
          WHERE ${flagOfResult} AND ${wasFlagged} AND ${label === undefined ? sql`TRUE` : sql`f.label = ${label}`}
          ORDER BY f.turn, f.label) END,
        r.panel, CASE WHEN ${hasVerdicts} THEN ${rulingsOfConversation} END))::text AS members
    FROM ${frozenScores(actor, source)}
    WHERE ${stretch} AND ${conversationFilter(conversationQuerySchema.parse(keys.filters))} AND ${where}
    GROUP BY 1, 2, 3, 4`;
}

function sharing<Value>(read: (text: string) => Value): (text: string) => Value {
  const known = new Map<string, Value>();
  return (text) => getOrAdd(known, text, () => read(text));
}
