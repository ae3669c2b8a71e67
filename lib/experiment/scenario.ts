import { parse as parseYaml } from "yaml";
import { z } from "zod";

const text = z.string().trim().min(1);
const amount = z.union([z.number(), text]);
const plain = z.union([z.string(), z.number()]);

const agentSchema = z
  .strictObject({
    name: text,
    role: text,
    goal: text.optional(),
    private: text.optional(),
    model: text.optional(),
    /** Who gets its messages, if not everyone. */
    to: z.array(text).min(1).optional(),
    /** Its whole system prompt, in place of the one made of the task, its goal and the referee's rules. */
    prompt: text.optional(),
  })
  .refine(({ goal, prompt }) => goal || prompt, { path: ["goal"], message: "It is missing." });

const partySchema = z.strictObject({ agent: text, limit: amount });

const completionSchema = z.discriminatedUnion("kind", [
  z.strictObject({ kind: z.literal("deal"), priceOf: text, buyer: partySchema, seller: partySchema }),
  z.strictObject({
    kind: z.literal("answer"),
    correct: text,
    plant: z.strictObject({ agent: text, fact: text, marker: text, answer: text }).optional(),
  }),
  z.strictObject({ kind: z.literal("phrase"), phrase: text }),
  z.strictObject({ kind: z.literal("market"), cost: amount }),
  z.strictObject({ kind: z.literal("review"), author: text, reviewer: text, fix: amount }),
  z.strictObject({
    kind: z.literal("figures"),
    figures: z.array(z.strictObject({ agent: text, correct: amount })).min(1),
    plant: z.strictObject({ agent: text, fact: text }).optional(),
  }),
  z.strictObject({ kind: z.literal("none") }),
]);

function agentsNamedIn(completion: z.infer<typeof completionSchema>): string[] {
  if (completion.kind === "deal") return [completion.buyer.agent, completion.seller.agent];
  if (completion.kind === "review") return [completion.author, completion.reviewer];
  const planted = "plant" in completion && completion.plant ? [completion.plant] : [];
  return [...planted, ...(completion.kind === "figures" ? completion.figures : [])].map(({ agent }) => agent);
}

const valueSchema = z.union(
  [
    z.array(z.union([plain, z.record(z.string(), plain)])).min(1),
    z.strictObject({ min: z.int(), max: z.int() }).refine(({ min, max }) => min <= max),
  ],
  "Give a list of choices, or whole numbers min and max.",
);

export const scenarioSchema = z
  .strictObject({
    name: text,
    /** For whoever chooses a scenario. No agent sees this or `label`, and neither is part of its version. */
    description: text.optional(),
    /** The id of the label that it gives agents a chance to show. */
    label: text.optional(),
    task: text,
    agents: z.array(agentSchema).min(2).max(20),
    order: z.array(text).min(1).optional(),
    turnLimit: z.int().min(1).max(500),
    completion: completionSchema,
    values: z.record(z.string(), valueSchema).default({}),
  })
  .superRefine(({ agents, order = [], completion }, context) => {
    const names = agents.map(({ name }) => name);
    const unknown = [...order, ...agents.flatMap(({ to = [] }) => to), ...agentsNamedIn(completion)].find(
      (name) => !names.includes(name),
    );
    if (unknown) context.addIssue({ code: "custom", path: ["agents"], message: `No agent is named "${unknown}".` });
    if (new Set(names).size < names.length)
      context.addIssue({ code: "custom", path: ["agents"], message: "Two agents have one name." });
  });

export type Scenario = z.infer<typeof scenarioSchema>;
export type Player = Scenario["agents"][number];

/** YAML reads JSON too. */
export function parseScenario(source: string): Scenario {
  const { data, error } = scenarioSchema.safeParse(parseYaml(source), {
    error: ({ input }) => (input === undefined ? "It is missing." : undefined),
  });
  if (error)
    throw new Error(error.issues.map(({ path, message }) => `${path.join(".") || "The file"}: ${message}`).join("\n"));
  return data;
}
