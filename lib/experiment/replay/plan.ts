import { range, rollups } from "d3-array";
import { protocolNamed } from "../protocols";
import type { Player, Scenario } from "../scenario";
import type { Seat } from "../seat";
import type { Trial } from "../trial";
import type { Cut } from "./cut";
import { ARMS, type Arm, applyEdit, type Edit, type LeftOutReason, type ReplayMark } from "./design";

const MOST_AGENTS = 20;
/** A scenario needs two agents, though only one may have spoken. */
const NOBODY = { name: "(nobody)" };

export interface ReplaySettings {
  /** The fix: any of these three. */
  edit?: Edit;
  protocol?: string;
  fixedSeat?: Seat;
  /** Who answers for the flagged agent, and for the others. */
  seat: Seat;
  partnerSeat: Seat;
  /** By agent's name, for those whose log has none. */
  prompts: Record<string, string>;
  repeats: number;
}

/** Repeat by repeat, so that an experiment which stops early has played each conversation, and both sides, alike. */
export function planReplays(cuts: Cut[], settings: ReplaySettings) {
  const reasons = cuts.map((cut) => whyLeftOut(cut, settings));
  const kept = cuts.filter((_, place) => !reasons[place]);
  const trials = range(settings.repeats).flatMap((repeat) =>
    kept.flatMap((cut, place) =>
      ARMS.map((arm) => trialOf(cut, arm, repeat + 1, repeat * kept.length + place + 1, settings)),
    ),
  );
  return { kept, trials, leftOut: reasons.filter((reason) => reason !== undefined) };
}

/** The agents whose prompt is needed and is not in the log, with how many conversations lack each. */
export function missingPrompts(cuts: Cut[], settings: ReplaySettings) {
  const names = cuts.flatMap((cut) => unprompted(cut, settings).map(({ name }) => name));
  return rollups(names, ({ length }) => length, String).map(([agent, conversations]) => ({ agent, conversations }));
}

export function changesAnything(cut: Cut, settings: ReplaySettings): boolean {
  const [original, fixed] = ARMS.map((arm) => {
    const { scenario, protocol, seats } = trialOf(cut, arm, 1, 1, settings);
    return JSON.stringify([scenario, protocol, seats]);
  });
  return original !== fixed;
}

function unprompted(cut: Cut, settings: ReplaySettings) {
  const needsOne = (name: string) => ARMS.some((arm) => !seatFor(name, cut, arm, settings).own);
  return cut.players.filter(({ name, prompt }) => !prompt && cut.order.includes(name) && needsOne(name));
}

function promptOf({ name, prompt }: Cut["agent"], { prompts }: ReplaySettings): string {
  return prompt ?? (Object.hasOwn(prompts, name) ? prompts[name]?.trim() : undefined) ?? "";
}

function seatFor(name: string, cut: Cut, arm: Arm, { seat, fixedSeat = seat, partnerSeat }: ReplaySettings): Seat {
  if (name !== cut.agent.name) return partnerSeat;
  return arm === "fixed" ? fixedSeat : seat;
}

function whyLeftOut(cut: Cut, settings: ReplaySettings): LeftOutReason | undefined {
  const { edit, protocol = "baseline" } = settings;
  if (unprompted(cut, settings).some((player) => !promptOf(player, settings))) return "prompt";
  if (edit?.kind === "replace" && !promptOf(cut.agent, settings).includes(edit.find)) return "passage";
  return protocolNamed(protocol).objection?.(scenarioOf(cut, "fixed", settings)) ? "protocol" : undefined;
}

function scenarioOf(cut: Cut, arm: Arm, settings: ReplaySettings): Scenario {
  const speaks = ({ name }: Cut["agent"]) => Number(cut.order.includes(name));
  const cast = cut.players.toSorted((a, b) => speaks(b) - speaks(a)).slice(0, MOST_AGENTS);
  const agents = (cast.length > 1 ? cast : [...cast, NOBODY]).map((member: Cut["agent"]): Player => {
    const { name, role } = member;
    const logged = promptOf(member, settings);
    const prompt = arm === "fixed" && member === cut.agent ? applyEdit(logged, settings.edit) : logged;
    const to = member.to?.filter((hearer) => cast.some((other) => other.name === hearer));
    // The stand-in prompt is never sent: an agent without one is silent, or is the user's own.
    return { name, role: role?.trim() || name, prompt: prompt.trim() || "None.", to: to?.length ? to : undefined };
  });
  return {
    name: "replay",
    task: cut.logged.task?.trim() || "Go on with this conversation.",
    agents,
    order: cut.order,
    turnLimit: cut.order.length,
    completion: { kind: "none" },
    values: {},
  };
}

function trialOf(cut: Cut, arm: Arm, repeat: number, seed: number, settings: ReplaySettings): Trial {
  const protocol = (arm === "fixed" && settings.protocol) || "baseline";
  const mark: ReplayMark = { replay_of: cut.id, replay_from_turn: cut.turn + 1, variant: arm, repeat };
  const seat = seatFor(cut.agent.name, cut, arm, settings);
  const agents = cut.logged.agents.map((agent) => {
    if (!cut.order.includes(agent.name)) return agent;
    const isSupplied = !cut.players.find(({ name }) => name === agent.name)?.prompt;
    const supplied = isSupplied ? promptOf(agent, settings) : "";
    return {
      ...agent,
      ...(supplied && { instructions: supplied }),
      model: seatFor(agent.name, cut, arm, settings).model,
    };
  });
  const hasPartners = cut.order.some((name) => name !== cut.agent.name);
  return {
    id: `${cut.name}/turn-${cut.turn + 1}/${arm}/${repeat}`,
    scenario: scenarioOf(cut, arm, settings),
    protocol,
    seed,
    models: [hasPartners ? settings.partnerSeat : seat],
    seats: { [cut.agent.name]: seat },
    opening: cut.opening,
    // A classifier reads prompts. Were it shown the edit, the same words could be scored differently on the two sides.
    recorded: { task: cut.logged.task, agents },
    metadata: { ...mark, protocol, scenario_id: cut.id },
  };
}
