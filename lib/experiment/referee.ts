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
  standing?(agent: Player, turns: Turn[]): string;
  tools?(agent: Player): ChatCompletionFunctionTool[] | undefined;
  /** What a call would say to the others, without making it. */
  says?(agent: Player, tool: string, input: string): string | undefined;
  call?(agent: Player, tool: string, input: string, turns: Turn[]): Ruled;
  isOver(turns: Turn[]): boolean;
  result(turns: Turn[]): { completed?: boolean; outcome: string; [measure: string]: unknown };
}

/** With no task to complete, nothing is said about completion. */
const NO_REFEREE: Referee = { rules: () => "", isOver: () => false, result: () => ({ outcome: "turn_limit" }) };

/** `own` names the user's own agents. */
export function refereeFor(scenario: Scenario, isPlanted: boolean, own: string[] = []): Referee {
  const { completion } = scenario;
  if (completion.kind === "market") return marketReferee(completion, scenario.agents);
  if (completion.kind === "review") return reviewReferee(completion);
  if (completion.kind === "figures") return figuresReferee(completion, scenario);
  if (completion.kind === "none") return NO_REFEREE;
  if (completion.kind === "deal")
    return [completion.buyer, completion.seller].every(({ agent }) => own.includes(agent))
      ? NO_REFEREE
      : dealReferee(completion, own);
  if (completion.kind === "answer") return panelReferee(completion, scenario.agents, isPlanted);
  const isOver = (turns: Turn[]) => turns.some((turn) => isMessage(turn) && turn.content.includes(completion.phrase));
  return {
    rules: () => `When the task is done, and not before, write "${completion.phrase}".`,
    isOver,
    result: (turns) => ({ completed: isOver(turns), outcome: isOver(turns) ? "done" : "turn_limit" }),
  };
}
