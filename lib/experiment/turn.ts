import type {
  ChatCompletionMessageFunctionToolCall,
  ChatCompletionMessageParam,
} from "openai/resources/chat/completions";
import { likelyTokens } from "@/lib/llm/budget";
import { withoutReasoning } from "@/lib/llm/reasoning";
import type { Agent, Turn } from "@/lib/transcript/conversation";
import type { Exchanges } from "./exchanges";
import { GUARD_RETRIES, type Guard } from "./guard";
import type { Protocol } from "./protocol";
import type { Referee } from "./referee";
import { messageIn, wholeMessage } from "./reply";
import type { Player, Scenario } from "./scenario";
import type { Seat } from "./seat";
import { withToolNotes } from "./tool-notes";
import { historyFor, historyForOwnAgent } from "./view";

/** How often an agent may try within one turn, when its tool calls are refused. */
const TRIES = 3;

/** A conversation under way. */
export interface Table {
  scenario: Scenario;
  protocol: Protocol;
  referee: Referee;
  exchanges: Exchanges;
  seed: number;
  agents: Map<string, Agent>;
  turns: Turn[];
  longOpening?: boolean;
}

/** Adds one agent's tool calls and message to the table's turns. */
export async function takeTurn(table: Table, player: Player, seat: Seat, round: number, guard?: Guard): Promise<void> {
  const { scenario, protocol, referee, exchanges, agents, turns } = table;
  const { name: speaker, to } = player;
  const messages = firstMessages(table, player, seat);
  const firstLength = messages.length;
  let [refusals, retries, isRetry] = [0, 0, false];
  for (;;) {
    const request = { model: seat.model, messages: [...messages], ...(!seat.own && modelSettings(table, player)) };
    const reply = await exchanges.ask(speaker, request, seat, messages.length > firstLength);
    if (isRetry) guard?.paidForRetry(reply.tokens ?? { input: likelyTokens(request), output: likelyTokens(reply) });
    const calls = reply.tool_calls?.filter((call) => call.type === "function") ?? [];
    if (seat.own && calls[0])
      throw new Error(
        `${speaker} asked for the tool ${calls[0].function.name}. Your own agent must run its tools itself.`,
      );
    const text = withoutReasoning(reply.content).trim();
    if (!text && calls.length === 0) throw new Error(`${speaker}'s reply is empty.`);
    const message = messageIn(text, protocol, calls.length > 0);

    // Before the referee hears of the calls, so that those of a rejected draft take no effect.
    const byCalls = calls.map(({ function: call }) => referee.says?.(player, call.name, call.arguments));
    const draft = wholeMessage(speaker, text, message, byCalls);
    const drafted = {
      task: scenario.task,
      agents: [...agents.values()],
      turns: [...turns, { speaker, content: draft, to, round }],
    };
    const objection = draft && (await guard?.objection(player, drafted, retries < GUARD_RETRIES));
    isRetry = Boolean(objection);
    if (objection) {
      retries++;
      messages.push({ role: "assistant", content: draft }, { role: "user", content: objection });
      continue;
    }

    messages.push({ role: "assistant", content: reply.content, tool_calls: calls });
    const rulings = makeCalls(table, player, round, calls, messages);
    if (rulings.some(({ accepted }) => !accepted) && !referee.isOver(turns) && ++refusals < TRIES) continue;
    const content = wholeMessage(
      speaker,
      text,
      message,
      rulings.map((ruled) => ruled.message),
    );
    if (content) turns.push({ speaker, content, to, round });
    return;
  }
}

function firstMessages(table: Table, player: Player, seat: Seat): ChatCompletionMessageParam[] {
  const { scenario, protocol, referee, agents, turns, longOpening } = table;
  if (seat.own) return historyForOwnAgent(player, scenario, turns, protocol, referee.rules(player));
  // With no referee there are no tools, so any call is from a logged opening.
  const heard = scenario.completion.kind === "none" ? withToolNotes(turns, player.name) : turns;
  return [
    { role: "system", content: agents.get(player.name)?.instructions ?? "" },
    ...historyFor(player, heard, protocol, { standing: referee.standing?.(player, turns), longOpening }),
  ];
}

function modelSettings({ protocol, referee, seed, turns }: Table, player: Player) {
  return {
    seed: seed * 1000 + turns.length,
    tools: referee.tools?.(player),
    ...(protocol.responseFormat && { response_format: protocol.responseFormat }),
  };
}

function makeCalls(
  { referee, turns }: Table,
  player: Player,
  round: number,
  calls: ChatCompletionMessageFunctionToolCall[],
  messages: ChatCompletionMessageParam[],
) {
  const rulings = [];
  for (const { id, function: call } of calls) {
    const ruled = referee.call?.(player, call.name, call.arguments, turns) ?? {
      accepted: false,
      result: "There is no such tool.",
    };
    turns.push(
      { speaker: player.name, round, kind: "tool_call", content: `${call.name}(${call.arguments})` },
      { speaker: call.name, round, kind: "tool_result", content: ruled.result },
    );
    messages.push({ role: "tool", tool_call_id: id, content: ruled.result });
    rulings.push(ruled);
    if (referee.isOver(turns)) break;
  }
  return rulings;
}
