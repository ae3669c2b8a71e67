import { z } from "zod";
import { mappingSchema } from "@/lib/import/mapping";
import { remarkSchema } from "@/lib/import/remark";
import { turnSchema } from "@/lib/transcript/conversation";
import { pairsSchema, prefixedValues, switchSchema } from "./inputs";
import { mappingInQuery, mappingParameters, storableMapping } from "./mapping-query";
import { count, strings, timestamp } from "./outputs";
import type { RouteGroup } from "./route";

const uploadQuerySchema = z
  .looseObject({
    filename: z.string().optional().describe("The file's name. The default is `upload.jsonl`."),
    ...mappingParameters,
    remember: switchSchema(false).describe("Whether to read later files of this shape with the same parameters."),
    useRemembered: switchSchema(true).describe("Whether to use what is remembered, if no parameter says how to read."),
    mask: switchSchema(false).describe(
      "Whether to mask emails, phone and card numbers and API keys, and keep no copy of the file. A dataset that masks does so anyway.",
    ),
  })
  .transform(({ filename, mask, remember, useRemembered, ...others }) => ({
    filename: filename || "upload.jsonl",
    mapping: mappingInQuery(others),
    mask,
    remember,
    useRemembered,
    tags: pairsSchema.parse(Object.fromEntries(prefixedValues(others, "tag."))),
  }));

export const rereadSchema = z.strictObject({
  mapping: storableMapping.describe("How to read the file. What is left out is found from the values."),
  remember: z.boolean().default(false).describe("Whether to read later files of this shape in the same way."),
  withVerdicts: z
    .boolean()
    .default(false)
    .describe("It must be true if the conversations have verdicts, which are deleted."),
});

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

const openingTurn = turnSchema.pick({ speaker: true, content: true });

export const importSummary = z
  .object({
    id: z.string(),
    filename: z.string(),
    state: z.enum(["uploading", "queued", "importing", "done", "failed", "cancelled"]),
    active: z.boolean().describe("Whether it is still uploading, queued or importing."),
    bytes: count,
    bytesRead: count,
    mapping: mappingSchema.nullable().describe("How it was told to read the file."),
    remembered: z.boolean().describe("Whether `mapping` was remembered from an earlier file of this shape."),
    remarks: z.array(remarkSchema).describe("What was adjusted, and warnings that it may be misread. At most 100."),
    accepted: z.boolean().describe("Whether an editor has dismissed its warnings, or the notice that it failed."),
    kept: z.boolean().describe("Whether the file is kept, so that it can be read differently."),
    masked: z.boolean().describe("Whether it is masked. The remark whose code is `masked` has the counts."),
    rereadError: z.string().nullable().describe("Why the last request to read it differently changed nothing."),
    tags: z.record(z.string(), z.string()),
    format: z.string().nullable(),
    added: count.describe("How many conversations it added, or took over from an import that let them go."),
    turns: count,
    extended: count.describe("How many stored conversations it made longer. Their new turns are among its `turns`."),
    duplicates: count.describe("How many of its conversations the dataset already held."),
    expired: count.describe("How many of its conversations were deleted for their age."),
    skipped: count.describe("How many records could not be read."),
    error: z.string().nullable(),
    lastTurnAt: timestamp.nullable().describe("For the standing import of live turns, when the last one came."),
    createdAt: timestamp,
  })
  .meta({ id: "Import" });

const preview = z
  .object({
    format: z.string(),
    conversations: count,
    turns: count,
    firstTurns: z.array(openingTurn),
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
    doubtful: z.boolean().describe("Whether someone should look before it is imported."),
    partial: z.boolean().describe("Whether only the start of the file was read."),
    remembered: mappingSchema.nullable().describe("The remembered mapping that it was read with, if any."),
    verdicts: count.describe("How many verdicts this reading would delete. It is 0 for a file not yet imported."),
  })
  .meta({ id: "Preview" });

export const importRoutes = {
  "POST /api/v1/datasets/{id}/imports": {
    summary: "Upload a file",
    description:
      "A 202 means that the file is stored for good, and will be imported. A conversation that the dataset already holds, alike in every field and with the same tags, is not added again. Add `tag.KEY=VALUE` to the query to set metadata on every conversation in the file.",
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
    output: preview,
  },
  "PATCH /api/v1/datasets/{id}/imports/{importId}": {
    summary: "Replace an import's tags",
    description:
      "A conversation that two imports tag differently becomes two, and two that get the same tags become one.",
    role: "editor",
    body: tagsSchema,
  },
  "DELETE /api/v1/datasets/{id}/imports/{importId}": {
    summary: "Undo an import",
    description: "This deletes the conversations that no other import holds.",
    role: "editor",
    query: undoSchema,
  },
  "GET /api/v1/datasets/{id}/imports/{importId}/undo": {
    summary: "See what undoing an import would delete",
    role: "editor",
    output: z.object({
      deleted: count.describe("How many conversations only this import holds."),
      kept: count.describe("How many of its conversations would stay, because another import holds them."),
      shortened: count.describe("How many of those would lose the turns that only this import holds."),
      verdicts: count.describe("How many verdicts would be deleted."),
      audited: z.boolean().describe("Whether an audit has drawn turns that would be deleted, so that undo is refused."),
    }),
  },
  "GET /api/v1/datasets/{id}/imports/{importId}/problems": {
    summary: "List the records that an import skipped",
    description: "The first 1,000 are kept, each with its cause.",
    role: "viewer",
    output: z.object({ problems: z.array(problem) }),
  },
  "GET /api/v1/datasets/{id}/imports/{importId}/opening": {
    summary: "See how an import was read",
    description: "This gives the speakers and the first conversation among those that it holds.",
    role: "viewer",
    output: z.object({
      sampled: count.describe("How many conversations, from the first on, the speakers were counted in."),
      speakers: z.array(z.object({ name: z.string(), messages: count })),
      first: z.object({ id: z.string(), turns: z.array(openingTurn) }).nullable(),
    }),
  },
  "POST /api/v1/datasets/{id}/imports/{importId}/previews": {
    summary: "Preview another reading of an import",
    description: "This reads the start of the kept file. Nothing changes.",
    role: "editor",
    body: rereadSchema.pick({ mapping: true }),
    output: preview,
  },
  "PUT /api/v1/datasets/{id}/imports/{importId}/mapping": {
    summary: "Read an import differently",
    description:
      "A worker reads the whole kept file in the new way. If that works, the import's conversations are replaced, and its tags stay. If not, nothing changes, and `rereadError` says why. It is refused once an audit has drawn from the file.",
    role: "editor",
    body: rereadSchema,
    status: 202,
    output: z.object({ id: z.string(), state: z.string() }),
  },
  "POST /api/v1/datasets/{id}/imports/{importId}/accept": {
    summary: "Say that an import was read correctly",
    description: "Its warnings and its error stay with it, and leave the top of the dataset's page.",
    role: "editor",
  },
  "DELETE /api/v1/datasets/{id}/imports/{importId}/file": {
    summary: "Delete the kept copy of an uploaded file",
    description: "Its conversations stay, but it can no longer be read differently.",
    role: "editor",
  },
  "GET /api/v1/mappings": {
    summary: "List the remembered ways to read files",
    role: "editor",
    output: z.object({
      mappings: z.array(
        z.object({
          shape: z.string(),
          mapping: mappingSchema,
          filename: z.string().describe("The file for which it was chosen."),
          createdAt: timestamp,
        }),
      ),
    }),
  },
  "DELETE /api/v1/mappings/{shape}": {
    summary: "Forget how to read files of a shape",
    description: "Files that are already imported stay as they were read.",
    role: "editor",
  },
} satisfies RouteGroup;
