import { z } from "zod";
import { labelDefinitionSchema } from "@/lib/labels/label";
import { textSchema } from "./inputs";
import { count, example, timestamp, usage } from "./outputs";
import type { RouteGroup } from "./route";

const examples = z.array(textSchema.trim().min(1).max(500)).max(10).default([]);

export const labelSchema = z.strictObject({
  name: z
    .string()
    .trim()
    .max(40)
    .regex(/^[\p{L}\p{N}][\p{L}\p{M}\p{N} -]*$/u, "Use letters, digits, spaces and hyphens."),
  definition: textSchema.trim().min(1, "Say what the failure is.").max(2000),
  is: examples.describe("Examples that count."),
  isNot: examples.describe("Examples that do not count."),
  isOmission: z
    .boolean()
    .default(false)
    .describe("Whether it is something left undone, which goes on the last message."),
});

export const labelSaveSchema = labelSchema.extend({
  isNew: z.boolean().optional().describe("Refuse a name that is taken, with a 409, and never add a version."),
  id: textSchema
    .optional()
    .describe("The label to add a version to, whatever it is called now. `name` is then not used."),
});

export const labelChangeSchema = z.strictObject({
  name: labelSchema.shape.name.optional(),
  retired: z
    .boolean()
    .optional()
    .describe("No new judge's run or audit can use a retired label. Its numbers still show."),
});

export const labelTrialSchema = z.strictObject({ label: labelSchema, datasetId: textSchema });

const label = labelDefinitionSchema
  .extend({
    version: count.optional(),
    author: z.string().optional(),
    createdAt: timestamp.optional(),
    retired: z.boolean().optional(),
  })
  .meta({ id: "Label", description: "Only the workspace's own labels have `version`, `author` and `createdAt`." });

export const labelRoutes = {
  "GET /api/v1/labels": {
    summary: "List the catalogue's labels and the workspace's own",
    role: "viewer",
    output: z.object({ labels: z.array(label) }),
  },
  "POST /api/v1/labels": {
    summary: "Save a label of the workspace's own",
    description: "Saving under a name that the workspace has used adds a version of that label, unless `isNew` is set.",
    role: "editor",
    body: labelSaveSchema,
    status: 201,
    output: z.object({ id: z.string(), version: count }),
  },
  "PATCH /api/v1/labels/{id}": {
    summary: "Rename one of the workspace's own labels, retire it, or bring it back",
    description: "Its id and its versions stay as they are.",
    role: "editor",
    body: labelChangeSchema,
  },
  "GET /api/v1/labels/versions": {
    summary: "List every version of the workspace's own labels",
    role: "viewer",
    output: z.object({ versions: z.array(label) }),
  },
  "POST /api/v1/labels/trials": {
    summary: "Have the judge try a draft label on five conversations",
    role: "editor",
    body: labelTrialSchema,
    output: z.object({
      conversations: z.array(
        z.object({ id: z.string(), externalId: z.string(), examples: z.array(example), error: z.string().optional() }),
      ),
      usage,
    }),
  },
} satisfies RouteGroup;
