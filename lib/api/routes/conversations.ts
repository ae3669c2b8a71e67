import { z } from "zod";
import { scoredBySchema } from "@/lib/classify/scored-by";
import { REVIEW_FILTERS, STATUSES } from "@/lib/review/verdict";
import { MAX_PREFIX, METADATA_PREFIX, MIN_PREFIX } from "@/lib/transcript/grouping";
import { START_SOURCES } from "@/lib/transcript/start";
import { driftPointShape } from "./drift-point";
import { pageSchema, positiveIntSchema, prefixedValues, runQuerySchema, textSchema } from "./inputs";
import { conversation, count, paging, strings, turnIndex, turnResults } from "./outputs";
import { periodShape } from "./period";
import type { RouteGroup } from "./route";
import { labelReview } from "./verdicts";

const text = textSchema.min(1).optional();

export const filtersSchema = z.looseObject({
  run: text.describe("The run to read, if not the dataset's main one."),
  q: textSchema.trim().max(2000).optional().describe("Text to find in a turn, in any case, or a conversation's id."),
  label: text.describe("Keeps conversations with a flag of this label."),
  agent: text.describe("An agent's name. With `label`, `turn` or `status`, that agent must be the one flagged."),
  model: text.describe("An agent's model, which works as `agent` does."),
  role: text.describe("An agent's role, which works as `agent` does."),
  tool: text.describe("Keeps conversations in which the tool of this name is called."),
  status: z
    .enum(REVIEW_FILTERS)
    .optional()
    .describe(
      "Keeps conversations with a flag in this state of review. `added` keeps those with a turn that reviewers labelled and the classifier missed, and the other filters then apply to that turn.",
    ),
  show: z.enum(["flagged", "clean", "unclassified", "failed"]).optional(),
  turn: positiveIntSchema.optional().describe("Keeps conversations with a flag on this turn, counted from 1."),
  ...periodShape,
  ...driftPointShape,
  sort: z.enum(["position", "id", "turns", "flags", "firstFlag", "time"]).default("flags"),
  order: z.enum(["asc", "desc"]).default("desc"),
  page: pageSchema,
});

export function withMetadata<Filters extends object>(filters: Filters) {
  const metadata = prefixedValues(filters, METADATA_PREFIX).map(([key, value]) => ({ key, value }));
  const bounds = [MIN_PREFIX, MAX_PREFIX].flatMap((prefix) =>
    prefixedValues(filters, prefix).map(([key, value]) => ({ prefix, key, value })),
  );
  return { ...filters, metadata, bounds };
}

/** The conversation table's state, as it stands in a URL. */
export const conversationQuerySchema = filtersSchema.transform(withMetadata);

export type ConversationQuery = z.infer<typeof conversationQuerySchema>;

export const exportFormatSchema = z.enum(["jsonl", "csv"]).default("jsonl");

const outcome = {
  state: z
    .enum(["pending", "classified", "unclassified", "failed"])
    .nullable()
    .describe("It is null if the run left the conversation out."),
  reason: z.string().nullable().describe("Why it is unclassified, or failed."),
  scoredBy: scoredBySchema.nullable().describe("It is null unless a judge taught the classifier in this run."),
};

const start = {
  startedAt: z.string().describe("When it began, as ISO in UTC."),
  startedFrom: z.enum(START_SOURCES).describe("`arrival` means that its log gave no time."),
};

const row = z
  .object({
    id: z.string().describe("The id that addresses use."),
    externalId: z.string().describe("The id that its file gave it."),
    agents: strings,
    lanes: z.array(z.int()).describe("For each turn, its speaker's place in `agents`, or -1 if it is not a message."),
    ...start,
    ...outcome,
    unscoredTurns: z.array(z.int()),
    unreadTurns: z.int().describe("How many of its last turns came after the run read it."),
    flags: z.array(z.object({ turn: turnIndex, label: z.string(), status: z.enum(STATUSES) })),
    added: z
      .array(z.object({ turn: turnIndex, label: z.string() }))
      .describe("Labels that reviewers confirmed on turns with no such flag."),
    matchedTurn: z.int().nullable().describe("The first flagged or added turn that the filters match."),
    found: z
      .object({ turn: turnIndex, text: z.string(), start: count, end: count })
      .nullable()
      .describe("The first turn that holds `q`. `start` and `end` count code points in `text`."),
  })
  .meta({ id: "ConversationRow" });

export const conversationRoutes = {
  "GET /api/v1/datasets/{id}/conversations": {
    summary: "List conversations",
    description:
      "A page has 25. Add `meta.KEY=VALUE` to the query to filter by metadata, and `min.KEY=NUMBER` or `max.KEY=NUMBER` to bound a number in it. A bound that is no number matches nothing. Conversations that the caller must still read for an audit are left out.",
    role: "viewer",
    query: conversationQuerySchema,
    output: z.object({ rows: z.array(row), ...paging }),
  },
  "GET /api/v1/datasets/{id}/conversations/{conversationId}": {
    summary: "Get a conversation, with its scores and verdicts",
    role: "viewer",
    query: runQuerySchema,
    output: z.object({
      id: z.string(),
      datasetName: z.string(),
      conversation,
      ...start,
      ...outcome,
      results: turnResults,
      rulings: z.array(labelReview),
    }),
  },
  "GET /api/v1/datasets/{id}/export": {
    summary: "Export a dataset",
    description:
      "The file is native JSONL. Each turn has its `id` and `verdicts`. Each message also has `scores` and `flags`, each flag with its `status`, or else `unclassified`. The CSV has a row for each verdict, and for each flag without one. The filters are those of the list of conversations, including `meta.KEY=VALUE`. JSONL holds whole conversations, while the CSV holds only the rows that match `label`, `status`, `turn`, `ownTurn`, `line`, `otherThan`, `agent` and `model`.",
    role: "viewer",
    query: filtersSchema.extend({ format: exportFormatSchema }).transform(withMetadata),
    downloads: { jsonl: "application/x-ndjson", csv: "text/csv" },
  },
} satisfies RouteGroup;
