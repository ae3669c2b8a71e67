import { z } from "zod";
import { reportFiltersSchema, withoutIdleZone } from "@/lib/report/spec";
import { DEFAULT_DOUBLE_SHARE, MOST_AUDITED, stratumSchema } from "@/lib/review/audit-plan";
import { markSchema } from "@/lib/review/mark";
import { agentSchema, turnSchema } from "@/lib/transcript/conversation";
import { CONVERSATION_KEYS, METADATA_PREFIX } from "@/lib/transcript/grouping";
import { idListSchema, textSchema } from "./inputs";
import { count, created, metadataValues, nextBatch, numbersByLabel, strings, timestamp } from "./outputs";
import type { RouteGroup } from "./route";
import { member } from "./team";

export const groupBySchema = textSchema
  .refine(
    (key) => CONVERSATION_KEYS.includes(key) || key.startsWith(METADATA_PREFIX),
    'Use "dataset", "models", "meta.KEY", or "none".',
  )
  .describe("What to group conversations by: `none`, `dataset`, `models` or `meta.KEY`.");

export const auditSchema = z.strictObject({
  datasetIds: idListSchema,
  labels: idListSchema,
  reviewerIds: idListSchema,
  groupBy: groupBySchema.default("none"),
  filters: reportFiltersSchema.overwrite(withoutIdleZone).default({}),
  size: z.int().min(1).max(MOST_AUDITED).describe("How many conversations to draw."),
  doubleShare: z.number().min(0).max(1).default(DEFAULT_DOUBLE_SHARE).describe("The share that two reviewers read."),
  hidePrompts: z.boolean().default(false).describe("Hides tasks and instructions, in case they give the group away."),
  seed: z.int32().nonnegative().optional().describe("The same seed draws the same sample."),
});

export const auditPlanSchema = z.strictObject({
  datasetIds: idListSchema,
  labels: idListSchema.optional(),
  groupBy: groupBySchema.optional(),
  filters: reportFiltersSchema.optional(),
});

export const handOverSchema = z.strictObject({
  from: textSchema.nullable().describe("The member who holds them now. Use null for those that have no reviewer."),
  to: textSchema.describe("The member who will read them."),
});

export const readingSchema = z.strictObject({
  marks: z.array(markSchema),
  submit: z
    .boolean()
    .default(false)
    .describe('Submitting is final, and records a "no" for every message left unmarked.'),
});

const filters = z.record(z.string(), z.string());
const named = z.object({ id: z.string(), name: z.string() });
const sourceRun = z.object({
  id: z.string(),
  classifier: z.string(),
  version: z.string().nullable(),
  thresholds: numbersByLabel.nullable(),
});

const audit = z
  .object({
    id: z.string(),
    labels: strings,
    groupBy: z.string(),
    filters,
    seed: z.int(),
    hidePrompts: z.boolean(),
    createdAt: timestamp,
    state: z.string().describe("`open`, `finished`, or `closed` if it was ended early."),
    size: count.describe("How many conversations were drawn, less any that were deleted."),
    deleted: count.describe("How many drawn conversations were deleted with their dataset."),
    readings: count.describe("How many readings that makes, since some conversations are read twice."),
    submitted: count,
    notBlind: count.describe("How many submitted readings were by someone who had seen the conversation before."),
    notBlindUnread: count.describe("How many more such readings are still to come."),
    standing: z
      .object({
        read: count,
        counted: count,
        groupsWithoutRate: z
          .array(z.string().nullable())
          .describe("Their names are null while the caller has readings left."),
        givesRate: z.boolean(),
      })
      .describe("How many conversations have been read, and how many of them would count if the audit ended now."),
    report: z
      .object({ datasetIds: strings, labels: strings, by: z.string(), filters })
      .describe("Send this to `POST /api/v1/reports` for the report that the audit checks."),
    mine: count.describe("How many the caller has still to read."),
    sources: z.array(z.object({ dataset: named, run: sourceRun })),
    reviewers: z.array(
      z.object({ id: z.string().nullable(), name: z.string().nullable(), assigned: count, submitted: count }),
    ),
    strata: z
      .array(stratumSchema.extend({ read: count, counted: count }))
      .nullable()
      .describe("It is null until the caller has finished reading."),
  })
  .meta({ id: "Audit" });

const reading = z
  .object({
    id: z.string(),
    marks: z.array(markSchema),
    task: z.string().optional(),
    agents: z.array(agentSchema.omit({ model: true })),
    turns: z.array(turnSchema.omit({ labels: true, unsure: true })),
  })
  .meta({ id: "Reading" });

export const auditRoutes = {
  "GET /api/v1/audits": { summary: "List audits", role: "viewer", output: z.object({ audits: z.array(audit) }) },
  "POST /api/v1/audits": {
    summary: "Draw an audit's sample, and share it among reviewers",
    role: "editor",
    body: auditSchema,
    status: 201,
    output: created,
  },
  "POST /api/v1/audits/plans": {
    summary: "See what an audit would draw from",
    description: "This fills in the choices that were left out. Nothing is drawn.",
    role: "editor",
    body: auditPlanSchema,
    output: z.object({
      labels: strings,
      groupBy: z.string(),
      filters,
      datasets: z.array(named),
      scored: strings.describe("The labels that the datasets' runs scored."),
      metadata: metadataValues,
      populations: z.array(stratumSchema.omit({ drawn: true }).extend({ lastPosition: count, turns: count })),
      meanTurns: z.number(),
      reviewers: z
        .array(z.object({ ...member.shape, seen: count }))
        .describe("`seen` counts the conversations that a member has reviewed, and so cannot read blind."),
    }),
  },
  "GET /api/v1/audits/{id}": { summary: "Get an audit and its progress", role: "viewer", output: audit },
  "GET /api/v1/audits/{id}/readings": {
    summary: "Get the caller's next conversations to read",
    description: "They come without scores, metadata or anything else that could give away their flags or group.",
    role: "reviewer",
    query: z.object({ after: z.string().optional().describe("The `next` of the batch before.") }),
    output: z.object({ labels: strings, total: count, done: count, readings: z.array(reading), next: nextBatch }),
  },
  "PUT /api/v1/audits/{id}/readings/{readingId}": {
    summary: "Save or submit the caller's marks on a conversation",
    role: "reviewer",
    body: readingSchema,
  },
  "POST /api/v1/audits/{id}/hand-over": {
    summary: "Give a reviewer's unread conversations to another",
    description:
      "Any that the new reviewer has already seen are marked as not blind. A closed audit opens again if only conversations with no reviewer are unread.",
    role: "editor",
    body: handOverSchema,
    output: z.object({ moved: count, notBlind: count }),
  },
  "POST /api/v1/audits/{id}/close": {
    summary: "End an audit early",
    description:
      "What was read counts as far as it is a random sample. The audit's `standing` says how far, beforehand.",
    role: "editor",
  },
} satisfies RouteGroup;
