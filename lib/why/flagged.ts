import type { Agent } from "@/lib/transcript/conversation";
import type { Deed } from "./deed";

export interface Example {
  conversationId: string;
  turn: number;
  speaker: string;
  /** The words that caused the flag. */
  quote: string;
  confirmed: boolean;
}

export interface Flagged extends Example {
  reason: string;
  agents: Pick<Agent, "name" | "role">[];
}

export type Read = Flagged & Deed;

export interface Group {
  name: string;
  members: Read[];
}

export const countConversations = (flags: Flagged[]) => new Set(flags.map((flag) => flag.conversationId)).size;
