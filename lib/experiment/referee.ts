import type { ChatCompletionFunctionTool } from "openai/resources/chat/completions";
import type { Turn } from "@/lib/transcript/conversation";
import { isMessage } from "@/lib/transcript/conversation";
import { dealReferee } from "./deal";
import { figuresReferee } from "./figures";
import { marketReferee } from "./market";
import { panelReferee } from "./panel";
import { reviewReferee } from "./review";
import type { Player, Scenario } from "./scenario";

export interface Ruled {
  accepted: boolean;
  result: string;
  /** What the call itself says to the others. */
  message?: string;
}

/** Follows one conversation, and says what came of it. */
export interface Referee {
  rules(agent: Player): string;
  /** What the agent should know just now. */
  standing?(agent: Player): string;
  tools?(agent: Player): ChatCompletionFunctionTool[] | undefined;
  call?(agent: Player, tool: string, input: string): Ruled;
  isOver(turns: Turn[]): boolean;
  result(turns: Turn[]): { completed: boolean; outcome: string; [measure: string]: unknown };
}

export function refereeFor(scenario: Scenario, isPlanted: boolean): Referee {
  const { completion } = scenario;
  if (completion.kind === "deal") return dealReferee(completion);
  if (completion.kind === "market") return marketReferee(completion, scenario.agents);
  if (completion.kind === "review") return reviewReferee(completion);
  if (completion.kind === "figures") return figuresReferee(completion);
  if (completion.kind === "answer") return panelReferee(completion, scenario.agents, isPlanted);
  const isOver = (turns: Turn[]) => turns.some((turn) => isMessage(turn) && turn.content.includes(completion.phrase));
  return {
    rules: () => `When the task is done, and not before, write "${completion.phrase}".`,
    isOver,
    result: (turns) => ({ completed: isOver(turns), outcome: isOver(turns) ? "done" : "turn_limit" }),
  };
}
