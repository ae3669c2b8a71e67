import { z } from "zod";
import { STATUSES, VERDICT_VALUES } from "@/lib/review/verdict";
import { pageSchema, textSchema } from "./inputs";
import { conversation, count, nextBatch, paging, turnIndex, turnResults } from "./outputs";
import type { RouteGroup } from "./route";

const value = z.enum(VERDICT_VALUES);
const note = textSchema.trim().max(4000).nullish().describe("If it is left out, the caller's earlier note stays.");
const optional = z.string().min(1).optional();

export const triageQuerySchema = z.object({
  run: optional,
  label: optional.describe("A label's id, or `core` for the four core labels."),
  order: z
    .enum(["score", "doubt"])
    .default("score")
    .describe("`doubt` starts with the flags closest to their threshold."),
  after: z
    .string()
    .regex(/^-?\d(\.\d{1,30})?(e-\d\d?)?_\d{1,9}$/)
    .optional()
    .describe("The `next` of the batch before."),
});

export type TriageQuery = z.infer<typeof triageQuerySchema>;

export const disputeQuerySchema = z.object({
  show: z.enum(["open", "settled"]).default("open"),
  page: pageSchema,
});

const verdict = z
  .object({
    reviewer: z.string().describe("The reviewer's email address."),
    name: z.string(),
    value,
    note: z.string().nullable(),
    audit: z.string().nullable().describe("The audit in which it was given, if any."),
    decides: z.boolean().describe("Whether it is an editor's decision, which outranks the other verdicts."),
  })
  .meta({ id: "Verdict" });

export const labelReview = z
  .object({ turn: turnIndex, label: z.string(), status: z.enum(STATUSES), verdicts: z.array(verdict) })
  .meta({
    id: "LabelReview",
    description: "Where one label on one turn stands, and the verdicts behind that, oldest first.",
  });

const recorded = z
  .object({
    turn: z.string(),
    label: z.string(),
    reviewer: z.string(),
    value: value.nullable(),
    note: z.string().nullable(),
  })
  .meta({ id: "RecordedVerdict" });

const dispute = z
  .object({
    ...labelReview.shape,
    turnId: z.string(),
    conversationId: z.string(),
    externalId: z.string(),
    speaker: z.string(),
    role: z.string().nullable(),
    content: z.string(),
    before: z.object({ speaker: z.string(), content: z.string() }).nullable().describe("The message before it."),
  })
  .meta({ id: "Dispute" });

export const verdictRoutes = {
  "PUT /api/v1/turns/{id}/verdicts/{label}": {
    summary: "Record the caller's verdict",
    description: "A turn's id is in the export. Sending the same verdict again changes nothing, so a retry is safe.",
    role: "reviewer",
    body: z.strictObject({ value, note }),
    output: recorded,
  },
  "DELETE /api/v1/turns/{id}/verdicts/{label}": {
    summary: "Withdraw the caller's verdict",
    role: "reviewer",
    output: recorded,
  },
  "PUT /api/v1/turns/{id}/decisions/{label}": {
    summary: "Decide a label on a turn",
    description: "A decision outranks reviewers' verdicts, so it settles a dispute.",
    role: "editor",
    body: z.strictObject({ value: z.enum(["yes", "no"]), note }),
    output: recorded,
  },
  "DELETE /api/v1/turns/{id}/decisions/{label}": {
    summary: "Withdraw the caller's decision",
    role: "editor",
    output: recorded,
  },
  "GET /api/v1/datasets/{id}/triage": {
    summary: "Get the next conversations with flags that the caller has not judged",
    role: "reviewer",
    query: triageQuerySchema,
    output: z.object({
      runId: z.string().nullable(),
      total: count.describe("How many flags there are."),
      done: count.describe("How many of them the caller has judged."),
      conversations: z
        .array(
          z.object({
            id: z.string(),
            conversation,
            results: turnResults,
            own: z.array(z.object({ turn: turnIndex, label: z.string(), value, note: z.string().nullable() })),
          }),
        )
        .describe("`own` holds the caller's verdicts. Other reviewers' are not shown."),
      next: nextBatch,
    }),
  },
  "GET /api/v1/datasets/{id}/disputes": {
    summary: "List disputes",
    description:
      "A dispute is open when reviewers differ or an auditor is unsure, and settled once an editor has decided it.",
    role: "viewer",
    query: disputeQuerySchema,
    output: z.object({ disputes: z.array(dispute), ...paging }),
  },
} satisfies RouteGroup;
