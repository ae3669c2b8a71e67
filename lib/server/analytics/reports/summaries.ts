import { conversationQuerySchema } from "@/lib/api/routes/conversations";
import { GUARD_KEYS } from "@/lib/report/guarding";
import type { Spec } from "@/lib/report/spec";
import type { Summary } from "@/lib/report/summary";
import { METADATA_PREFIX } from "@/lib/transcript/grouping";
import { failedToPlay, PLAYED_KEYS, PLAYED_MARKS } from "@/lib/transcript/played";
import type { Actor } from "../../access/actor";
import { db } from "../../db/client";
import { readJson, type Stored } from "../../db/stored";
import { conversationFilter } from "../../query/filter";
import { frozenScores, wasFlagged } from "../../query/frozen";
import { hasVerdicts, rulingsOfConversation } from "../../query/rulings";
import { flagOfResult } from "../../query/visibility";

/** What a report read from one dataset. */
export type Source = Stored<"ReportVersion.sources">[number];

export type SourcedSummary = Summary & { source: Source };

export async function loadSummaries(
  actor: Actor,
  sources: Source[],
  spec: Pick<Spec, "by" | "within" | "scenario" | "outcome" | "filters">,
) {
  const isMetadata = (key: string) => key.startsWith(METADATA_PREFIX);
  const keys = [
    spec.scenario,
    spec.outcome,
    ...[spec.by, spec.within].filter(isMetadata).map((key) => key.slice(METADATA_PREFIX.length)),
  ];
  const filter = conversationFilter(conversationQuerySchema.parse(spec.filters));

  const parts: SourcedSummary[][] = [];
  for (const source of sources) {
    const rows = await db().$queryRaw<Omit<Summary, "dataset" | "audits">[]>`
      SELECT c.id, to_json(c.lanes) AS lanes, r.panel, coalesce(r."unscoredTurns", '{}') AS "unscoredTurns",
        CASE WHEN r.state IN ('classified', 'failed') THEN r.state::text ELSE 'unclassified' END AS state,
        (SELECT json_object_agg(key, c.metadata ->> key)
          FROM unnest(${[...keys, "seed"]}::text[] || CASE WHEN c.metadata -> 'guarded_by' IS NOT NULL THEN ${GUARD_KEYS}::text[] END
            || CASE WHEN jsonb_exists_any(c.metadata, ${PLAYED_MARKS}::text[]) THEN ${PLAYED_KEYS}::text[] END) key) AS metadata,
        (SELECT coalesce(json_agg(json_build_object('role', agent -> 'role', 'model', agent -> 'model')), '[]')
          FROM jsonb_array_elements(c.agents) agent) AS agents,
        CASE WHEN r."flagCount" > 0 THEN (
          SELECT coalesce(json_agg(json_build_object('turn', f.turn, 'label', f.label, 'score', f.score) ORDER BY f.turn), '[]')
          FROM "Flag" f WHERE ${flagOfResult} AND ${wasFlagged}) ELSE '[]' END AS flags,
        CASE WHEN ${hasVerdicts} THEN ${rulingsOfConversation} ELSE '[]' END AS rulings
      FROM ${frozenScores(actor, source)} WHERE ${filter} ORDER BY c.position`;
    // Field by field: V8 gives each spread copy of a Prisma row a shape of its own, which doubles a report's time.
    parts.push(
      rows.map(({ id, state, metadata, agents, lanes, unscoredTurns, flags, panel, rulings }) => ({
        id,
        // An earlier version of Turnwise stored these as classified.
        state: failedToPlay(metadata) ? "unclassified" : state,
        metadata,
        agents,
        lanes,
        unscoredTurns,
        flags,
        panel: panel && readJson("Result.panel", panel),
        rulings: rulings.filter(({ turn }) => turn < lanes.length),
        source,
        dataset: source.name,
        audits: {},
      })),
    );
  }
  return parts.flat();
}
