import { rollup } from "d3-array";
import type { Agent, TurnKind } from "@/lib/transcript/conversation";

/** How far into a conversation a trace goes. */
export const TURNS_FOLLOWED = 200;

export interface Step {
  kind: TurnKind;
  /** The speaker's place among the agents, or -1 if the turn is not a message. */
  lane: number;
  /** Its start and end. Not needed from the first flag on. */
  text: string;
  bytes: number;
  /** An unscored message is neither flagged nor clean. */
  scored: boolean;
  flagged: boolean;
}

/** One conversation, as far as one label goes. */
export interface Trace {
  /** `counted` is false for an agent that the filter leaves out. */
  agents: (Pick<Agent, "name" | "role"> & { counted: boolean })[];
  steps: Step[];
  /** Drawn for its first flag. */
  isCase: boolean;
  /** Drawn without regard to flags, so its turns show what is usual. */
  isControl: boolean;
}

/** A scored message. */
export interface Moment {
  turn: number;
  lane: number;
  counted: boolean;
  flagged: boolean;
  role: string;
  /** Equal for turns that are comparable: the same role, about as far into its part. */
  stratum: string;
}

export type Course = Trace & {
  moments: Moment[];
  /** The first flag of a counted agent. */
  first?: Moment;
};

const FEWEST_SHARING_A_ROLE = 5;

/** 0, 1, 2 and 3 stand alone, and later places are pooled ever more widely. */
function band(place: number): number {
  return place < 4 ? place : Math.floor(2 * Math.log2(place));
}

export function toCourses(traces: Trace[]): Course[] {
  const uses = rollup(
    traces.flatMap(({ agents }) => [...new Set(agents.flatMap(({ role, name }) => [role, name]))]),
    (same) => same.length,
    (title) => title,
  );
  // A role or name that few conversations share has nothing to be compared with, so the agent's seat stands in.
  const isShared = (title?: string) =>
    title && (uses.get(title) ?? 0) >= Math.min(FEWEST_SHARING_A_ROLE, traces.length);
  return traces.map((trace) => {
    const spoken = new Map<number, number>();
    const moments = trace.steps.flatMap(({ lane, scored, flagged }, turn) => {
      const agent = trace.agents[lane];
      if (!agent) return [];
      const place = spoken.get(lane) ?? 0;
      spoken.set(lane, place + 1);
      const role = [agent.role, agent.name].find(isShared) ?? `seat ${lane}`;
      return scored ? [{ turn, lane, counted: agent.counted, flagged, role, stratum: `${band(place)} ${role}` }] : [];
    });
    return { ...trace, moments, first: moments.find(({ flagged, counted }) => flagged && counted) };
  });
}
