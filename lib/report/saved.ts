import { z } from "zod";
import { scorerCountsSchema } from "@/lib/classify/scored-by";
import { REPORT_FORMAT, type ReportData } from "./build";
import { reportLabelSchema } from "./definitions";
import { guardingSchema } from "./guarding";
import { stagingSchema } from "./staging";
import { tuningSummarySchema } from "./tuning";

const count = z.number();
const text = z.string();
/** JSON has no NaN, so a figure that could not be worked out is stored as null. */
const figure = z
  .number()
  .nullable()
  .transform((value) => value ?? Number.NaN);

const interval = z.object({ low: figure, high: figure });
const estimate = interval.extend({ value: figure });
const rate = z.object({ conversations: count, flagged: count, rate: estimate.nullable() });
const cell = z.object({ population: count, audited: count, positive: count });
const curves = z.array(z.array(estimate.extend({ from: count, to: count, running: count })));

// Not the schema of requests, whose limits a guessed name, such as a long group's, need not keep.
export const savedSpecSchema = z.object({
  labels: z.array(text),
  primary: text,
  by: text,
  within: text,
  baseline: text,
  contrast: text,
  scenario: text,
  outcome: text,
  filters: z.record(text, text),
});

const provenance = z.object({
  kind: z.enum(["classifier", "reference"]),
  sources: z.array(
    z.object({
      name: text,
      classifier: text,
      version: text,
      thresholds: z.record(text, z.number()),
      modelWritten: z.boolean().optional(),
      tuning: tuningSummarySchema.optional(),
      scoredBy: scorerCountsSchema.optional(),
    }),
  ),
  comparable: z.boolean(),
  definition: text.optional(),
  labels: z.array(reportLabelSchema).optional(),
  unfinished: z.array(text),
  closedEarly: z.array(text).optional(),
  notBlind: count.optional(),
});

const row = rate.extend({
  group: text,
  corrected: estimate.nullable(),
  audit: z.object({ audited: count, ofFlagged: cell, ofUnflagged: cell, unsure: count, disputed: count }),
  difference: z
    .object({
      raw: estimate,
      corrected: estimate.nullable(),
      p: figure,
      direction: z.enum(["lower", "higher", "unclear"]),
    })
    .nullable(),
});

const timing = z.object({
  commonTurns: count,
  lengthsDiffer: z.boolean(),
  groups: z.array(
    z.object({
      meanTurns: figure,
      medianOnset: z.number().nullable(),
      byCommonTurn: estimate.nullable(),
      difference: estimate.nullable(),
    }),
  ),
});

const panel = z.object({
  group: text,
  conversations: count,
  rounds: count,
  quiet: estimate,
  sameModel: z.number().nullable(),
  similarity: z.number().nullable(),
});

/** The numbers of a saved report, as they are stored. */
export const savedReportSchema: z.ZodType<ReportData> = z.object({
  format: z.literal(REPORT_FORMAT),
  spec: savedSpecSchema,
  provenance,
  conversations: count,
  scenarios: z.object({ count, resampled: z.boolean(), areSeeds: z.boolean().optional() }).nullable(),
  tables: z.array(z.object({ label: text, level: text.nullable(), rows: z.array(row) })),
  // A report saved without these counts shows none.
  reviewed: z
    .array(
      z.object({ label: text, level: text.nullable(), group: text, confirmed: count, rejected: count, added: count }),
    )
    .default([]),
  charted: z.array(text),
  drift: z.array(z.object({ label: text, conversation: curves, own: curves, onset: curves, timing })),
  roles: z.object({ roles: z.array(rate.extend({ role: text })), omitted: count }),
  models: z.object({ models: z.array(text), cells: z.array(z.array(rate)), omitted: count }),
  standout: z.object({ model: text, role: text, rate: count, others: count }).optional(),
  guarding: guardingSchema.optional(),
  staging: stagingSchema.optional(),
  panels: z.array(panel),
  outcomes: z.array(z.object({ value: text, all: rate, groups: z.array(rate) })),
  coverage: z.array(
    z.object({
      group: text,
      failed: count,
      unclassified: count,
      triage: z.object({ confirmed: count, rejected: count }),
    }),
  ),
  agreement: z.object({ alpha: z.number().nullable(), interval: interval.nullable(), conversations: count }).nullable(),
});

const newerSchema = z.object({ format: z.number().gt(REPORT_FORMAT) });

export function isFromNewerVersion(saved: unknown): boolean {
  return newerSchema.safeParse(saved).success;
}
