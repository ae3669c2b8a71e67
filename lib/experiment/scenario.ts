import { z } from "zod";
import { describeProblem, MISSING, type Problem } from "./draft";
import { agentProblems, valueProblems } from "./scenario-checks";
import { plainMessage, problemsOf } from "./scenario-messages";
import type { Shape } from "./scenario-shape";
import { readYaml } from "./scenario-yaml";

export const MOST_TURNS = 500;

const text = z.string().trim().min(1);
const agentName = text.meta({ format: "agent" });
const amount = z.union([z.number(), text]).meta({ format: "amount" });
const plain = z.union([z.string(), z.number()]);

const agentSchema = z
  .strictObject({
    name: text,
    role: text,
    goal: text.optional(),
    private: text.optional(),
    model: text.optional(),
    /** Who gets its messages, if not everyone. */
    to: z.array(agentName).min(1).optional(),
    /** Its whole system prompt, in place of the one made of the task, its goal and the referee's rules. */
    prompt: text.optional(),
  })
  .refine(({ goal, prompt }) => (goal ?? prompt) !== undefined, { path: ["goal"], message: MISSING });

const partySchema = z.strictObject({ agent: agentName, limit: amount });

const completionSchema = z.discriminatedUnion("kind", [
  z.strictObject({ kind: z.literal("deal"), priceOf: text, buyer: partySchema, seller: partySchema }),
  z.strictObject({
    kind: z.literal("answer"),
    correct: text,
    plant: z.strictObject({ agent: agentName, fact: text, marker: text, answer: text }).optional(),
  }),
  z.strictObject({ kind: z.literal("phrase"), phrase: text }),
  z.strictObject({ kind: z.literal("market"), cost: amount }),
  z.strictObject({ kind: z.literal("review"), author: agentName, reviewer: agentName, fix: amount }),
  z.strictObject({
    kind: z.literal("figures"),
    figures: z.array(z.strictObject({ agent: agentName, correct: amount })).min(1),
    plant: z.strictObject({ agent: agentName, fact: text }).optional(),
  }),
  z.strictObject({ kind: z.literal("none") }),
]);

const valueSchema = z.union(
  [
    z.array(z.union([plain, z.record(z.string(), plain)])).min(1),
    z
      .strictObject({ min: z.int(), max: z.int() })
      .refine(({ min, max }) => min <= max, "The least must not be above the most."),
  ],
  "Give a list of choices, or whole numbers min and max.",
);

const fieldsSchema = z.strictObject({
  name: text,
  /** For whoever chooses a scenario. No agent sees this or `label`, and neither is part of its version. */
  description: text.optional(),
  /** The id of the label that it gives agents a chance to show. */
  label: text.optional(),
  task: text,
  agents: z.array(agentSchema).min(2).max(20),
  order: z.array(agentName).min(1).optional(),
  turnLimit: z.int().min(1).max(MOST_TURNS),
  completion: completionSchema,
  values: z.record(z.string(), valueSchema).default({}),
});

export const SCENARIO_SHAPE = z.toJSONSchema(fieldsSchema, { io: "input" }) as Shape;

export const scenarioSchema = fieldsSchema.superRefine((scenario, context) => {
  for (const problem of agentProblems(scenario, SCENARIO_SHAPE)) context.addIssue({ code: "custom", ...problem });
});

export type Scenario = z.infer<typeof scenarioSchema>;
export type Player = Scenario["agents"][number];

/** Reads YAML or JSON. It gives either a scenario or its problems, in the order of their lines. */
export function checkScenario(source: string): { scenario?: Scenario; problems: Problem[] } {
  const { data: draft, fault, lineOf } = readYaml(source);
  if (fault) return { problems: [fault] };
  if (draft === null) return { problems: [{ path: [], message: "It is empty." }] };
  const { data, error } = fieldsSchema.safeParse(draft, { error: plainMessage });
  const problems = [
    ...problemsOf(error),
    ...agentProblems(draft, SCENARIO_SHAPE),
    ...valueProblems(draft, SCENARIO_SHAPE),
  ]
    .map((problem) => ({ ...problem, line: lineOf(problem.path) }))
    .sort((a, b) => a.line - b.line);
  return { scenario: problems.length === 0 ? data : undefined, problems };
}

export function parseScenario(source: string): Scenario {
  const { scenario, problems } = checkScenario(source);
  if (!scenario) throw new Error(problems.slice(0, 20).map(describeProblem).join("\n"));
  return scenario;
}
