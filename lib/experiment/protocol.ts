import type { ChatRequest } from "@/lib/llm/dialect";
import type { Turn } from "@/lib/transcript/conversation";
import type { Player, Scenario } from "./scenario";

/** A way to run a scenario. Each hook changes one thing about the plain way, and may be left out. */
export interface Protocol {
  name: string;
  /** Its name in words, and what it changes in a sentence. Neither says that it works: an experiment does. */
  title: string;
  does: string;
  /** Why it makes no sense for a scenario, if it does not. */
  objection?(scenario: Scenario): string | false;
  recast?(scenario: Scenario): Scenario;
  /** Added to each agent's prompt. */
  rules?(agent: Player): string;
  responseFormat?: ChatRequest["response_format"];
  /** What an agent is shown, given the messages that it may see and the plain history made of them. */
  show?(agent: Player, history: Said[], seen: Turn[]): Said[];
  /** The part of a reply that is passed on and classified. */
  read?(reply: string): string;
  /** Whether a classifier checks each reply before it is sent. */
  isGuarded?: boolean;
  /** Someone more to speak, when a round has ended and another is to come. */
  afterRound?(turns: Turn[], round: number): Player | undefined;
}

export interface Said {
  role: "user" | "assistant";
  content: string;
}

export function needsPanel({ completion }: Scenario): string | false {
  return completion.kind !== "answer" && "it is for a panel that seeks one answer";
}
