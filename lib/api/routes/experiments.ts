import { z } from "zod";
import { MOST_REPEATS, MOST_TRIALS } from "@/lib/experiment/limits";
import { capSchema } from "@/lib/llm/budget";
import { seatChoiceSchema } from "@/lib/llm/seat-choice";
import { idListSchema, nameSchema, textSchema } from "./inputs";
import { count, timestamp, usage } from "./outputs";
import type { RouteGroup } from "./route";

const teamSchema = z.union([
  nameSchema.regex(/^[^+]+(\+[^+]+)*$/, "Put a model on each side of a +."),
  seatChoiceSchema,
  z.array(seatChoiceSchema).min(1).max(20),
]);

export const experimentRequestSchema = z.strictObject({
  scenario: z
    .union([textSchema.min(1).max(200_000), z.record(z.string(), z.unknown())], "Name a scenario, or give a whole one.")
    .describe("A shipped or saved scenario's name or id, or a whole scenario as YAML text or as an object."),
  version: z.int32().positive().optional().describe("Of a saved scenario. The default is its latest."),
  protocols: idListSchema,
  repeats: z.int().min(1).max(MOST_REPEATS).describe("How many conversations for each protocol and team."),
  models: z
    .array(teamSchema)
    .min(1)
    .max(10)
    .optional()
    .describe(
      'The teams to compare, each dealt to the agents in order: "a" or "a+b" on the default endpoint, a seat, or a list of seats. The default is the default endpoint\'s model.',
    ),
  seats: z
    .record(nameSchema, seatChoiceSchema)
    .refine((seats) => Object.keys(seats).length <= 20, "Use at most 20.")
    .optional()
    .describe("Who answers for an agent in every team, by the agent's name."),
  seed: z.int().min(0).max(1_000_000).default(1).describe("The first repeat's. Each repeat takes the next."),
  plant: z.boolean().default(false).describe("Whether to give one agent the scenario's wrong fact."),
  mix: z
    .boolean()
    .optional()
    .describe("Whether to add a team that mixes `models`, which must each be one model. They take the seats in turn."),
  adversary: nameSchema.optional().describe("The id of one to seat, in the scenario that it plays in."),
  label: nameSchema.optional().describe("What the report is about. The default is the scenario's label."),
  name: nameSchema.optional(),
  cap: capSchema.default({}).describe("It stops at either limit. `prices` are for a million tokens."),
});

export const experimentActionSchema = z.strictObject({
  action: z
    .enum(["pause", "resume", "retry"])
    .describe("`retry` resumes too, and plays each failed conversation on from where it failed."),
  cap: capSchema
    .optional()
    .describe(
      "A new cap to go on with. It counts what has been spent already, and is refused if it leaves no room to go on.",
    ),
});

export const experimentProgress = z.object({
  id: z.string(),
  kind: z.enum(["protocols", "replay", "suite"]),
  hasAdversary: z.boolean().describe("True of a suite, and of any other experiment that seats an adversary."),
  state: z
    .enum(["playing", "paused", "capped", "broken", "scoring", "done", "failed"])
    .describe("`paused`, `capped` and `broken` can be resumed. `failed` means that every conversation failed."),
  why: z.string().nullable().describe("Why it is paused, capped, broken or failed."),
  trials: z
    .object({ total: count, waiting: count, played: count, failed: count })
    .describe("A failed conversation is not stored, and counts in no rate."),
});

const summary = experimentProgress.extend({
  name: z.string(),
  datasetId: z.string(),
  author: z.string(),
  createdAt: timestamp,
  reportId: z.string().nullable().describe("The report that was made at its end, for the kind `protocols`."),
  cap: capSchema,
  usage,
});

const listed = summary.extend({
  isMixedTeam: z.boolean(),
  headline: z.string().nullable().describe("The result of a finished fix or scorecard, in words."),
});

const experiment = summary.extend({
  runId: z.string().nullable().describe("Its dataset's main run."),
  finishedAt: timestamp.nullable(),
  design: z.record(z.string(), z.unknown()).describe("What was asked for. Its fields depend on the kind."),
  scored: count,
  failures: z.array(z.object({ error: z.string(), count })).describe("The five commonest reasons for failing."),
  hidden: count.describe("How many conversations the caller cannot see until they have read them for an audit."),
  obstacle: z.string().nullable().describe("Why its work is held up, such as a full disk."),
  reportError: z.string().nullable().describe("Why no report could be made."),
});

export const experimentRoutes = {
  "GET /api/v1/experiments": {
    summary: "List experiments, newest first",
    role: "viewer",
    output: z.object({ experiments: z.array(listed) }),
  },
  "POST /api/v1/experiments": {
    summary: "Play a scenario under several protocols",
    description: `It plays at most ${MOST_TRIALS} conversations. The dataset is \`ready\` when all is played and scored, and the report is made.`,
    role: "editor",
    body: experimentRequestSchema,
    status: 201,
    output: z.object({ id: z.string(), datasetId: z.string() }),
  },
  "POST /api/v1/experiments/estimates": {
    summary: "Estimate the requests and tokens that an experiment would take",
    description: "As if each conversation ran to its turn limit, in replies of 80 words. Nothing is sent or stored.",
    role: "editor",
    body: experimentRequestSchema,
    output: z.object({
      conversations: count,
      requests: count,
      input: count,
      output: count,
      retries: count.describe("How many of the requests are those of a guard that flags every reply."),
    }),
  },
  "GET /api/v1/experiments/{id}": {
    summary: "Get an experiment's state, progress and spending",
    role: "viewer",
    output: experiment,
  },
  "PATCH /api/v1/experiments/{id}": {
    summary: "Pause or resume an experiment, or retry its failed conversations",
    role: "editor",
    body: experimentActionSchema,
  },
  "DELETE /api/v1/experiments/{id}": {
    summary: "Delete an experiment with its dataset",
    description: "Nothing more is sent. A saved report stays.",
    role: "editor",
  },
} satisfies RouteGroup;
