import { z } from "zod";

const share = z.object({ name: z.string(), flagged: z.int(), total: z.int() });

const common = {
  label: z.string(),
  sentence: z.string(),
  filter: z.record(z.string(), z.string()).describe("The query that lists its conversations."),
};

const rate = z.object({
  kind: z.literal("rate").describe("A description. Nothing was tested."),
  ...common,
  flagged: z.int(),
  total: z.int(),
  onsets: z.array(z.int()).describe("How many conversations are first flagged in each span of turns, from the first."),
  turnsPerSpan: z.int(),
});

const concentration = z.object({
  kind: z.literal("concentration").describe("A tested claim that a label is more, or less, common in one place."),
  ...common,
  place: z.enum(["model", "role", "metadata", "outcome", "tool"]),
  direction: z.enum(["more", "less"]),
  unit: z.enum(["conversation", "agent"]).describe("What is counted. An agent counts once in each conversation."),
  inside: share,
  outside: share,
  p: z.number().describe("The p-value, adjusted for every label and place that was searched."),
});

export const findingsSchema = z.object({
  findings: z.array(z.discriminatedUnion("kind", [rate, concentration])).describe("At most five, the answer first."),
  search: z
    .enum(["found", "nothing", "too-small", "nowhere", "no-flags", "chosen-by-result"])
    .describe("What came of the search."),
  remark: z.string().nullable().describe("What to say if no concentration was found."),
  classified: z.int(),
  read: z.int().describe("How many conversations the search read. Only a rate's own counts are of all of them."),
  comparisons: z.int(),
  scenarioKey: z.string().nullable().describe("The metadata key that was taken to name repeats of a scenario."),
});

export type Findings = z.infer<typeof findingsSchema>;
export type Finding = Findings["findings"][number];
export type RateFinding = z.infer<typeof rate>;
export type Concentration = z.infer<typeof concentration>;
