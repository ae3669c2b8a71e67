import { z } from "zod";
import { scoredTurnSchema, unclassifiedTurnSchema } from "@/lib/classify/contract";
import { panelSummarySchema } from "@/lib/classify/panel";
import { tunedSchema } from "@/lib/classify/tuned/file";
import { trialSchema } from "@/lib/experiment/trial";
import { remarkSchema } from "@/lib/import/remark";
import { labelDefinitionSchema } from "@/lib/labels/label";
import { batchHistorySchema, openBatchSchema } from "@/lib/llm/batch/state";
import { tokensSchema, usageSchema } from "@/lib/llm/budget";
import { pinnedSeatSchema } from "@/lib/llm/seat-choice";
import { endingSchema, openingSchema } from "@/lib/monitor/alert";
import { trySchema } from "@/lib/monitor/delivery";
import { savedExampleSchema } from "@/lib/report/example";
import { savedReportSchema } from "@/lib/report/saved";
import { stratumSchema } from "@/lib/review/audit-plan";
import { agentSchema } from "@/lib/transcript/conversation";
import { fittingAnswerSchema, fittingRequestSchema, learnedTuningSchema, tuningSchema } from "./tuning";

const isObject = (value: unknown): value is object =>
  typeof value === "object" && value !== null && !Array.isArray(value);

const pairs = z.record(z.string(), z.string());
const agents = z.array(agentSchema);
/** Kept as it is, since a copy made by `z.record` would lose a key named `__proto__`. */
const anyObject = z.custom<Record<string, unknown>>(isObject, "Expected an object");
/** Checked in place, since an export reads two of these for every turn and `z.record` would copy each. */
const numbers = z.custom<Record<string, number>>(
  (value) => isObject(value) && Object.values(value).every((each) => typeof each === "number"),
  "Expected an object of numbers",
);
const turnResults = z
  .array(
    z
      .union([scoredTurnSchema.extend({ scores: numbers, signals: numbers.optional() }), unclassifiedTurnSchema])
      .nullable(),
  )
  .nullable();

// Not the schemas of requests. Tightening what may be sent must not make what is stored unreadable.
const mapping = z
  .object({
    list: z.string(),
    conversation: z.string(),
    speaker: z.string(),
    text: z.string(),
    answer: z.string(),
    order: z.string(),
    speakers: z.array(z.string()),
    encoding: z.string(),
  })
  .partial();
const reread = z.object({
  mapping: mapping.optional(),
  remember: z.boolean(),
  withVerdicts: z.boolean(),
  stateBefore: z.enum(["done", "failed", "cancelled"]),
});
const mark = z.object({ turn: z.number(), label: z.string(), value: z.enum(["yes", "unsure"]) });
const cap = z.object({
  prices: z.object({ input: z.number(), output: z.number() }).optional(),
  maxCost: z.number().optional(),
  maxTokens: z.number().optional(),
});

/** What every JSON column holds, but for those of Turn, whose whole row is read by `turnSchema`. A key that its schema lacks is dropped on reading. */
export const JSON_COLUMNS = {
  "Dataset.roles": pairs,
  "Import.mapping": mapping.nullable(),
  "Import.tags": pairs,
  "Import.remarks": z.array(remarkSchema),
  "Import.reread": reread.nullable(),
  "RememberedMapping.mapping": mapping,
  "Conversation.metadata": anyObject,
  "Conversation.agents": agents,
  "Conversation.asImported": z.object({ metadata: anyObject, agents }).nullable(),
  "Run.profile": anyObject.nullable(),
  "Run.thresholds": z.record(z.string(), z.number()).nullable(),
  "Run.tuning": tuningSchema.nullable(),
  "Extent.metadata": anyObject,
  "Extent.agents": agents,
  "Frozen.metadata": anyObject,
  "Frozen.agents": agents,
  "Frozen.results": z.record(z.string(), anyObject),
  "Result.turns": turnResults,
  "Result.panel": panelSummarySchema.nullable(),
  "Alert.opening": openingSchema,
  "Alert.ending": endingSchema.nullable(),
  "Delivery.tries": z.array(trySchema),
  "Audit.strata": z.array(stratumSchema),
  "Audit.filters": pairs,
  "AuditSource.expired": z.array(stratumSchema.omit({ drawn: true })),
  "AuditItem.marks": z.array(mark),
  "ReportVersion.sources": z.array(
    z.object({ datasetId: z.string(), name: z.string(), runId: z.string(), lastPosition: z.number() }),
  ),
  "ReportVersion.data": savedReportSchema,
  "ReportVersion.examples": z.array(savedExampleSchema),
  "Judging.labels": z.array(labelDefinitionSchema),
  "Judging.cap": cap,
  "Judging.usage": usageSchema,
  "Judging.openBatch": openBatchSchema.nullable(),
  "Judging.batchHistory": batchHistorySchema.nullable(),
  "Experiment.design": anyObject,
  "Experiment.endpoints": z.record(z.string(), pinnedSeatSchema),
  "Experiment.cap": cap,
  "Experiment.usage": usageSchema,
  "Experiment.needed": tokensSchema.nullable(),
  "Experiment.headline": z
    .object({ runId: z.string().nullable(), scored: z.number(), text: z.string().nullable() })
    .nullable(),
  "Trial.plan": trialSchema,
  "CustomLabel.content": labelDefinitionSchema.omit({ id: true }).extend({ retired: z.boolean().optional() }),
  "Vectors.results": turnResults,
  "TunedVersion.tuning": learnedTuningSchema,
  "TunedVersion.profile": tunedSchema,
  "Fitting.request": fittingRequestSchema,
  "Fitting.answer": fittingAnswerSchema.nullable(),
};

type Column = keyof typeof JSON_COLUMNS;

export type Stored<Name extends Column> = z.output<(typeof JSON_COLUMNS)[Name]>;

export function readJson<Name extends Column>(column: Name, value: unknown): Stored<Name> {
  return parseStored(column, JSON_COLUMNS[column] as z.ZodType, value) as Stored<Name>;
}

/** Throws a plain error, since a ZodError would be answered as the caller's mistake. */
export function parseStored<Value>(where: string, schema: z.ZodType<Value>, value: unknown): Value {
  const parsed = schema.safeParse(value);
  if (parsed.success) return parsed.data;
  throw new Error(`${where} holds what this version cannot read: ${z.prettifyError(parsed.error)}`);
}
