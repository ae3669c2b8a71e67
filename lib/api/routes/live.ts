import { z } from "zod";
import { MAX_NESTING } from "@/lib/import/limits";
import { agentSchema, turnSchema } from "@/lib/transcript/conversation";
import { readTime } from "@/lib/transcript/time";
import { runQuerySchema } from "./inputs";
import { count } from "./outputs";
import type { RouteGroup } from "./route";

const idSchema = z.union(
  [z.string().min(1).max(500), z.int().transform(String)],
  "Give a text of 1 to 500 characters.",
);

const timeSchema = z.union([z.string(), z.number()]).transform((value, context) => {
  const time = readTime(value);
  if (!time) context.addIssue("Give a time such as 2026-03-01T09:30:00Z, or the seconds since 1970.");
  return time;
});

/** As in a file, a null stands for a field that is left out. */
function nullsLeftOut<Schema extends z.ZodType>(schema: Schema) {
  const isRecord = (value: unknown): value is object =>
    typeof value === "object" && value !== null && !Array.isArray(value);
  return z.preprocess(
    (value) =>
      isRecord(value) ? Object.fromEntries(Object.entries(value).filter(([, field]) => field !== null)) : value,
    schema,
  );
}

function isShallow(value: unknown, room = MAX_NESTING): boolean {
  if (typeof value !== "object" || value === null) return true;
  return room > 0 && Object.values(value).every((inner) => isShallow(inner, room - 1));
}

const liveTurnSchema = turnSchema.extend({
  to: z.union([z.array(z.string()), z.string().transform((name) => [name])]).optional(),
  time: timeSchema.optional().describe("ISO, or seconds to nanoseconds since 1970. With no zone, it is UTC."),
  key: idSchema.optional().describe("Any text that tells this turn from the conversation's others."),
});

export const additionSchema = nullsLeftOut(
  z.strictObject({
    conversation: idSchema.describe("Your own id for the conversation."),
    turns: z.array(nullsLeftOut(liveTurnSchema)).describe("It may be empty if the conversation exists."),
    agents: z.array(nullsLeftOut(agentSchema)).optional(),
    metadata: z
      .record(z.string(), z.unknown())
      .refine((metadata) => isShallow(metadata), `Nest at most ${MAX_NESTING} levels deep.`)
      .optional(),
  }),
);

export const liveRoutes = {
  "POST /api/v1/datasets/{id}/turns": {
    summary: "Add turns to a conversation, making it if need be",
    description:
      "A turn whose `key` the conversation already has is ignored. `agents` and `metadata` fill in what it lacks. " +
      "A 2xx means that the turns are stored. After a 429, wait for the seconds in `Retry-After`, and send them again.",
    role: "editor",
    ingest: true,
    body: additionSchema,
    output: z.object({
      id: z.string().describe("Turnwise's id for the conversation."),
      added: count,
      ignored: count.describe("How many of these turns had been sent before."),
      turns: count.describe("How many the conversation now has."),
    }),
  },
  "GET /api/v1/datasets/{id}/pulse": {
    summary: "Learn cheaply whether a dataset has new turns or scores",
    role: "viewer",
    query: runQuerySchema.extend({
      conversation: z.string().optional().describe("Turnwise's id for one conversation, to watch only that."),
    }),
    output: z.object({ pulse: z.string().describe("It differs from the last one if there are any.") }),
  },
} satisfies RouteGroup;
