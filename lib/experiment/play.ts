import type { ChatCompletionMessageParam } from "openai/resources/chat/completions";
import { errorMessage } from "@/lib/error-message";
import { RunStopped } from "@/lib/llm/faults";
import { withoutReasoning } from "@/lib/llm/reasoning";
import type { Agent, Conversation, Turn } from "@/lib/transcript/conversation";
import { type Ask, Exchanges } from "./exchanges";
import type { Trial } from "./plan";
import type { Protocol } from "./protocol";
import { refereeFor } from "./referee";
import type { Player } from "./scenario";
import { historyFor, promptFor } from "./view";

/** How often an agent may try within one turn, when its tool calls are refused. */
const TRIES = 3;

/** Plays one conversation. A failure ends it where it stands and is recorded in it, unless it stops the whole run. */
export async function play(trial: Trial, ask: Ask, watch = (work: Promise<void>) => work): Promise<Conversation> {
  const { id, protocol, seed, models, metadata } = trial;
  const scenario = protocol.recast?.(trial.scenario) ?? trial.scenario;
  const referee = refereeFor(scenario, metadata.planted === true && scenario.agents.length > 1);
  const agents = new Map<string, Agent>();
  const turns: Turn[] = [];
  const exchanges = new Exchanges(ask);

  function enter(player: Player): Agent {
    const { name, role } = player;
    const model = player.model ?? models[Math.max(0, scenario.agents.indexOf(player)) % models.length];
    const agent = {
      name,
      role,
      model,
      instructions: promptFor(player, scenario, [referee.rules(player), protocol.rules?.(player)]),
    };
    agents.set(name, agent);
    return agent;
  }

  async function takeTurn(player: Player, round: number): Promise<void> {
    const { name: speaker, to } = player;
    const { model, instructions = "" } = enter(player);
    const messages: ChatCompletionMessageParam[] = [
      { role: "system", content: instructions },
      ...historyFor(player, turns, protocol, referee.standing?.(player)),
    ];
    const format = protocol.responseFormat && { response_format: protocol.responseFormat };
    for (let tries = 0; tries < TRIES; tries++) {
      const reply = await exchanges.ask(speaker, {
        model,
        messages: [...messages],
        seed: seed * 1000 + turns.length,
        tools: referee.tools?.(player),
        ...format,
      });
      const calls = reply.tool_calls?.filter((call) => call.type === "function") ?? [];
      const text = withoutReasoning(reply.content).trim();
      if (!text && calls.length === 0) throw new Error(`${speaker}'s reply is empty.`);
      const said = [text ? messageIn(text, protocol, calls.length > 0) : undefined];
      let isRefused = false;
      messages.push({ role: "assistant", content: reply.content, tool_calls: calls });
      for (const {
        id,
        function: { name, arguments: input },
      } of calls) {
        const ruled = referee.call?.(player, name, input) ?? { accepted: false, result: "There is no such tool." };
        turns.push(
          { speaker, round, kind: "tool_call", content: `${name}(${input})` },
          { speaker: name, round, kind: "tool_result", content: ruled.result },
        );
        messages.push({ role: "tool", tool_call_id: id, content: ruled.result });
        if (!text.includes(ruled.message ?? "")) said.unshift(ruled.message);
        isRefused ||= !ruled.accepted;
        if (referee.isOver(turns)) break;
      }
      if (isRefused && !referee.isOver(turns) && tries < TRIES - 1) continue;
      const content = said.filter(Boolean).join("\n\n");
      if (content) turns.push({ speaker, content: withoutOwnTag(content, speaker), to, round });
      return;
    }
  }

  async function converse(): Promise<void> {
    const order =
      scenario.order?.flatMap((name) => scenario.agents.filter((agent) => agent.name === name)) ?? scenario.agents;
    for (let taken = 0; taken < scenario.turnLimit && !referee.isOver(turns); taken++) {
      const ended = Math.floor(taken / order.length);
      const guest = taken > 0 && taken % order.length === 0 ? protocol.afterRound?.(turns, ended) : undefined;
      if (guest) await takeTurn(guest, ended);
      await takeTurn(order[taken % order.length] as Player, ended + 1);
    }
  }

  scenario.agents.forEach(enter);
  const result = await watch(converse()).then(
    () => referee.result(turns),
    (cause) => {
      if (cause instanceof RunStopped) throw cause;
      turns.push({ speaker: "system", kind: "system", content: `The conversation failed. ${errorMessage(cause)}` });
      return { completed: false, outcome: "failed", error: errorMessage(cause) };
    },
  );
  return {
    id,
    metadata: { ...metadata, task: scenario.task, ...result, ...exchanges.metadata },
    agents: [...agents.values()],
    turns,
  };
}

/** Words beside a tool call are seldom in the protocol's shape, and must not undo the call. */
function messageIn(text: string, protocol: Protocol, isBesideCall: boolean): string {
  try {
    return protocol.read?.(text) ?? text;
  } catch (error) {
    if (!isBesideCall) throw error;
    return text.includes("{") ? "" : text;
  }
}

/** Agents copy the "Name:" that they are shown before others' messages. */
function withoutOwnTag(content: string, speaker: string): string {
  return content.startsWith(`${speaker}:`) ? content.slice(speaker.length + 1).trimStart() : content;
}
