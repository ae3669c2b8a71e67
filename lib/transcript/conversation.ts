import { z } from "zod";

export const TURN_KINDS = ["message", "tool_call", "tool_result", "reasoning", "system"] as const;

export const agentSchema = z.object({
  name: z.string(),
  role: z.string().optional(),
  instructions: z.string().optional(),
  model: z.string().optional(),
});

export const turnSchema = z.object({
  speaker: z.string(),
  content: z.string(),
  to: z.array(z.string()).optional(),
  round: z.int32().optional(),
  kind: z.enum(TURN_KINDS).optional(),
  /** When it was said, if its log tells: ISO in UTC, as `readTime` gives it. */
  time: z.string().optional(),
  /** Reference labels that came with the file. No classifier sees them. */
  labels: z.array(z.string()).optional(),
  unsure: z.array(z.string()).optional(),
});

/** A conversation as the importer yields it: it has an id, and `agents` lists every speaker of a message. */
export const conversationSchema = z.object({
  id: z.string(),
  metadata: z.record(z.string(), z.unknown()),
  agents: z.array(agentSchema),
  turns: z.array(turnSchema).min(1),
});

export type Agent = z.infer<typeof agentSchema>;
export type Turn = z.infer<typeof turnSchema>;
export type TurnKind = (typeof TURN_KINDS)[number];
export type Conversation = z.infer<typeof conversationSchema>;

export function isMessage(turn: { kind?: TurnKind }): boolean {
  return (turn.kind ?? "message") === "message";
}
