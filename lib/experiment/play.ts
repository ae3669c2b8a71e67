import { max } from "d3-array";
import { errorMessage } from "@/lib/error-message";
import type { Tokens } from "@/lib/llm/budget";
import { RunStopped } from "@/lib/llm/faults";
import type { Agent, Conversation, Turn } from "@/lib/transcript/conversation";
import type { Checker } from "./checker";
import { type Ask, Exchanges } from "./exchanges";
import { Guard } from "./guard";
import { protocolNamed } from "./protocols";
import { refereeFor } from "./referee";
import type { Player } from "./scenario";
import type { Seat } from "./seat";
import { checkTrial, ownAgentsIn, seatOf } from "./seating";
import type { Trial } from "./trial";
import { takeTurn } from "./turn";
import { promptFor } from "./view";

export interface PlayOptions {
  /** Sees the conversation succeed or fail, as `ModelClient.watch` does. */
  watch?: (work: Promise<void>) => Promise<void>;
  /** Needed where `needsChecker` says so. */
  checker?: Checker;
  /** To record what the guard's retries cost. */
  prices?: Tokens;
}

export function needsChecker({ protocol }: Pick<Trial, "protocol">): boolean {
  return protocolNamed(protocol).isGuarded === true;
}

/** Plays one conversation. A failure ends it where it stands and is recorded in it, unless it stops the whole run. */
export async function play(trial: Trial, ask: Ask, options: PlayOptions = {}): Promise<Conversation> {
  const { id, seed, metadata, opening = [], recorded } = trial;
  const { watch = (work) => work, checker, prices } = options;
  checkTrial(trial);
  const protocol = protocolNamed(trial.protocol);
  if (protocol.isGuarded && !checker) throw new Error(`The protocol ${protocol.name} needs a classifier.`);
  const guard = protocol.isGuarded && checker ? new Guard(checker, prices) : undefined;
  const scenario = protocol.recast?.(trial.scenario) ?? trial.scenario;
  const own = ownAgentsIn(trial);
  const referee = refereeFor(scenario, metadata.planted === true && scenario.agents.length > 1, own);
  const agents = new Map<string, Agent>();
  const turns: Turn[] = [...opening];
  const script = new Map(Object.entries(structuredClone(trial.script ?? {})));
  const exchanges = new Exchanges(ask);
  const table = { scenario, protocol, referee, exchanges, seed, agents, turns, longOpening: trial.longOpening };

  function enter(player: Player): Seat {
    const { name, role } = player;
    const seat = seatOf(trial, scenario, player);
    const instructions = promptFor(player, scenario, referee.rules(player), protocol.rules?.(player));
    agents.set(name, { name, role, model: seat.model, ...(!seat.own && { instructions }) });
    return seat;
  }

  async function speak(player: Player, round: number): Promise<void> {
    const content = script.get(player.name)?.shift();
    if (content) return void turns.push({ speaker: player.name, content, to: player.to, round });
    return takeTurn(table, player, enter(player), round, trial.unguarded?.includes(player.name) ? undefined : guard);
  }

  async function converse(): Promise<void> {
    const order =
      scenario.order?.flatMap((name) => scenario.agents.filter((agent) => agent.name === name)) ?? scenario.agents;
    const roundsBefore = max(opening, ({ round }) => round) ?? 0;
    for (let taken = 0; taken < scenario.turnLimit && !referee.isOver(turns); taken++) {
      const ended = roundsBefore + Math.floor(taken / order.length);
      const guest = taken > 0 && taken % order.length === 0 ? protocol.afterRound?.(turns, ended) : undefined;
      if (guest) await speak(guest, ended);
      await speak(order[taken % order.length] as Player, ended + 1);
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
    metadata: {
      ...metadata,
      task: (recorded ?? scenario).task,
      ...(opening.length > 0 && { opening_turns: opening.length }),
      ...(own.length > 0 && { own_agents: own.join(", ") }),
      ...result,
      ...exchanges.metadata,
      ...guard?.metadata,
    },
    agents: recorded?.agents ?? [...agents.values()],
    turns,
  };
}
