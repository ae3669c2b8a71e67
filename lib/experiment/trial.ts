import { z } from "zod";
import { agentSchema, turnSchema } from "@/lib/transcript/conversation";
import { scenarioSchema } from "./scenario";
import { seatSchema } from "./seat";

/** All that one conversation is played from. It is plain JSON, and holds no address or key. */
export const trialSchema = z.object({
  id: z.string(),
  /** With its values filled in. */
  scenario: scenarioSchema,
  protocol: z.string(),
  seed: z.int(),
  /** Dealt to the agents in order. A bare name is a model on the default endpoint. */
  models: z.array(z.union([z.string(), seatSchema])).min(1),
  /** By agent's name. A seat here comes before the scenario's own `model`, and before `models`. */
  seats: z.record(z.string(), seatSchema).optional(),
  /** Turns that were already said. Play goes on from the start of the scenario's `order`, and `turnLimit` counts only new turns. */
  opening: z.array(turnSchema).optional(),
  /** What the conversation is to say of its task and agents, and so what a classifier reads, in place of the scenario's. */
  recorded: z.object({ task: z.string().optional(), agents: z.array(agentSchema) }).optional(),
  /** Agents whose replies the guard leaves alone, such as an adversary. */
  unguarded: z.array(z.string()).optional(),
  /** By agent's name, lines that it says in turn with no request. Its seat answers once they run out. */
  script: z.record(z.string(), z.array(z.string())).optional(),
  /** Leaves out the request for a brief opening, to go on with a file that was begun without it. */
  longOpening: z.boolean().optional(),
  metadata: z.record(z.string(), z.unknown()),
});

export type Trial = z.infer<typeof trialSchema>;
