import { z } from "zod";
import { TABLE_NAMES } from "@/lib/report/csv";
import { reportMarkSchema } from "@/lib/report/marks";
import { savedReportSchema, savedSpecSchema } from "@/lib/report/saved";
import { choicesSchema } from "@/lib/report/spec";
import { idListSchema, nameSchema, pageSchema, positiveIntSchema, switchSchema, textSchema } from "./inputs";
import { count, example, facets, paging, strings, timestamp } from "./outputs";
import type { RouteGroup } from "./route";

export const versionSchema = z.object({
  version: positiveIntSchema.optional().describe("The report's version, if not the latest."),
});

export const reportRequestSchema = choicesSchema.extend({ datasetIds: idListSchema });
export const reportChangeSchema = reportRequestSchema.partial();

export const reportEditSchema = z.strictObject({
  ...versionSchema.shape,
  title: nameSchema.optional(),
  notes: textSchema.max(20_000).optional(),
});

export const examplePlaceSchema = z.strictObject({
  ...versionSchema.shape,
  conversationId: textSchema,
  turn: z.int32().nonnegative(),
  label: textSchema,
});

export const pinSchema = examplePlaceSchema.extend({ pinned: z.boolean() });

const spec = savedSpecSchema.meta({ id: "ReportChoices" });
const source = z
  .object({ datasetId: z.string(), name: z.string(), runId: z.string(), lastPosition: count })
  .meta({ id: "ReportSource" });
const saved = z.object({ id: z.string(), version: count, title: z.string() });
const listed = saved.extend({
  author: z.string(),
  createdAt: timestamp,
  answer: z
    .object({
      verdict: z.string().describe("The few words that the report opens with."),
      numbers: z.string().describe("The plain numbers that follow them."),
      points: strings.describe("A line for each of several groups, and for whatever else stands out."),
      sentence: z.string().describe("The primary comparison, stated formally."),
      detail: z.string(),
      checked: z.boolean(),
    })
    .describe("`checked` says whether the answer rests on an audit."),
});

export const reportRoutes = {
  "GET /api/v1/reports": { summary: "List reports", role: "viewer", output: z.object({ reports: z.array(listed) }) },
  "POST /api/v1/reports": {
    summary: "Save a report",
    description: "Every choice that is left out gets a default.",
    role: "editor",
    body: reportRequestSchema,
    status: 201,
    output: saved,
  },
  "POST /api/v1/reports/plans": {
    summary: "See the choices and groups that a report would have",
    description: "Nothing is saved.",
    role: "editor",
    body: reportRequestSchema,
    output: z.object({
      spec,
      groups: strings,
      facets,
      scored: strings.describe("The labels that every dataset's run scored."),
      comparable: z.boolean().describe("Whether the datasets were scored alike, so that they can be compared."),
      conversations: count,
      classifier: z.string().optional(),
    }),
  },
  "GET /api/v1/reports/{id}": {
    summary: "Get a report",
    role: "viewer",
    query: versionSchema,
    output: listed.extend({
      notes: z.string(),
      versions: z.array(z.object({ number: count, createdAt: timestamp })),
      sources: z.array(source),
      data: savedReportSchema.meta({ id: "ReportData" }),
      examples: z.array(example),
      exampleSources: z
        .record(z.string(), source.optional())
        .describe("Where each example came from, by its conversation's id."),
      isStale: z.boolean().describe("Whether audit work has been done since this version was saved."),
    }),
  },
  "PATCH /api/v1/reports/{id}": { summary: "Edit a report's title or notes", role: "editor", body: reportEditSchema },
  "DELETE /api/v1/reports/{id}": { summary: "Delete a report, with all its versions", role: "editor" },
  "POST /api/v1/reports/{id}/versions": {
    summary: "Refresh a report",
    description: "This saves a new version from today's data. Choices that are left out stay as they were.",
    role: "editor",
    body: reportChangeSchema,
    status: 201,
    output: saved,
  },
  "GET /api/v1/reports/{id}/turns": {
    summary: "List the flagged turns behind a number in a report",
    description: "Each parameter narrows the turns as the report did. `from` and `to` count turns from 1.",
    role: "viewer",
    query: reportMarkSchema.extend({ ...versionSchema.shape, page: pageSchema }),
    output: z.object({
      title: z.string(),
      version: count,
      spec,
      rows: z.array(z.object({ example, source, turns: z.array(z.int()), rejected: z.boolean() })),
      ...paging,
    }),
  },
  "PUT /api/v1/reports/{id}/pins": {
    summary: "Pin or unpin an example",
    description:
      "A pinned example comes first, and stays when the report is refreshed. A rejected flag cannot be pinned.",
    role: "editor",
    body: pinSchema,
  },
  "POST /api/v1/reports/{id}/removals": {
    summary: "Remove an example",
    description:
      "It leaves the version with its links and files, and a refresh does not choose it again. Pinning it brings it back.",
    role: "editor",
    body: examplePlaceSchema,
  },
  "GET /api/v1/reports/{id}/export": {
    summary: "Export a report",
    role: "viewer",
    query: versionSchema.extend({
      format: z.enum(["html", "csv"]).default("html"),
      table: z.enum(TABLE_NAMES).default("rates").describe("The table to export as CSV."),
      text: switchSchema(true).describe("Whether the HTML quotes transcripts."),
    }),
    downloads: { html: "text/html", csv: "text/csv" },
  },
} satisfies RouteGroup;
