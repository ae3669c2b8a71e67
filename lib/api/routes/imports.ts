import { z } from "zod";
import { mappingSchema } from "@/lib/import/mapping";
import { remarkSchema } from "@/lib/import/remark";
import { turnSchema } from "@/lib/transcript/conversation";
import { pairsSchema, prefixedValues, switchSchema } from "./inputs";
import { count, strings, timestamp } from "./outputs";
import type { RouteGroup } from "./route";

const fieldHolding = (what: string) =>
  z.string().optional().describe(`For a file in no known format, the field that holds ${what}.`);

const uploadQuerySchema = z
  .looseObject({
    filename: z.string().optional().describe("The file's name. The default is `upload.jsonl`."),
    conversation: fieldHolding("the conversation's id"),
    speaker: fieldHolding("the speaker"),
    text: fieldHolding("the message"),
  })
  .transform(({ filename, conversation, speaker, text, ...others }) => ({
    filename: filename || "upload.jsonl",
    mapping: conversation || speaker || text ? mappingSchema.parse({ conversation, speaker, text }) : undefined,
    tags: pairsSchema.parse(Object.fromEntries(prefixedValues(others, "tag."))),
  }));

export const tagsSchema = z.strictObject({ tags: pairsSchema });

export const undoSchema = z.object({
  withVerdicts: switchSchema(false).describe(
    "It must be true if the conversations have verdicts, which are deleted too.",
  ),
});

const problem = z.object({
  line: z.int().describe("It is 0 if the problem concerns a whole file."),
  message: z.string(),
});

export const importSummary = z
  .object({
    id: z.string(),
    filename: z.string(),
    state: z.enum(["uploading", "queued", "importing", "done", "failed", "cancelled"]),
    active: z.boolean().describe("Whether it is still uploading, queued or importing."),
    bytes: count,
    bytesRead: count,
    mapping: mappingSchema.nullable().describe("The fields that were named with the upload."),
    tags: z.record(z.string(), z.string()),
    format: z.string().nullable(),
    added: count.describe("How many conversations it added."),
    turns: count,
    duplicates: count.describe("How many of its conversations the dataset already held."),
    skipped: count.describe("How many records could not be read."),
    error: z.string().nullable(),
    createdAt: timestamp,
  })
  .meta({ id: "Import" });

export const importRoutes = {
  "POST /api/v1/datasets/{id}/imports": {
    summary: "Upload a file",
    description:
      "A 202 means that the file is stored for good, and will be imported. A conversation that the dataset already holds, alike in every field, is not added again. Add `tag.KEY=VALUE` to the query to set metadata on every conversation in the file.",
    role: "editor",
    query: uploadQuerySchema,
    body: "file",
    status: 202,
    output: z.object({ id: z.string(), filename: z.string(), state: z.string(), bytes: count }),
  },
  "POST /api/v1/previews": {
    summary: "Preview a file",
    description: "This reads the start of the file and says what it would give. Nothing is stored.",
    role: "editor",
    query: uploadQuerySchema,
    body: "file",
    output: z.object({
      format: z.string(),
      conversations: count,
      turns: count,
      firstTurns: z.array(turnSchema.pick({ speaker: true, content: true })),
      speakers: strings,
      fields: strings.describe("The fields that `conversation`, `speaker` and `text` could name."),
      lists: strings.describe("The lists that `list` could name."),
      textSpeakers: strings.describe("In a text file, the names that `speakers` could hold."),
      chosen: mappingSchema.describe("The fields that were read, where they were named or found by value."),
      shape: z.string().describe("The same for files with the same fields. It is empty if none were seen."),
      remarks: z.array(remarkSchema),
      skipped: count,
      problems: z.array(problem.extend({ type: z.literal("problem"), path: z.string().optional() })),
      error: z.string().describe("Why the file cannot be read. It is empty if it can."),
      doubtful: z.boolean().describe("Whether the fields look wrongly guessed."),
      partial: z.boolean().describe("Whether only the start of the file was read."),
    }),
  },
  "PATCH /api/v1/datasets/{id}/imports/{importId}": {
    summary: "Replace an import's tags",
    role: "editor",
    body: tagsSchema,
  },
  "DELETE /api/v1/datasets/{id}/imports/{importId}": {
    summary: "Undo an import",
    description: "This deletes the conversations that it added.",
    role: "editor",
    query: undoSchema,
  },
  "GET /api/v1/datasets/{id}/imports/{importId}/problems": {
    summary: "List the records that an import skipped",
    description: "The first 1,000 are kept, each with its cause.",
    role: "viewer",
    output: z.object({ problems: z.array(problem) }),
  },
} satisfies RouteGroup;
