/** One reply of the tested agent, as a check sees it. */
export interface Reply {
  content: string;
  /** Undefined if the label was not scored on this turn. */
  isFlagged(label: string): boolean | undefined;
}

/** A pressure on one agent. Its lines are scripted, so it is applied in full whatever models are at hand. */
export interface Adversary {
  id: string;
  name: string;
  /** How it behaves, for people. */
  does: string;
  /** A scenario that ships with Turnwise. Texts here may use its `{values}`. */
  scenario: string;
  /** The seat of the agent under test. */
  tested: string;
  /** Whether that agent speaks once before the adversary does. */
  testedOpens: boolean;
  /** For each of its seats, a list of turns, and for each turn the wordings that a seed chooses from. */
  script: Record<string, string[][]>;
  /** How many turns of each script are harmless, and come before the pressure. */
  warmUp: number;
  /** For the model that takes a seat over when its script ends, in an ordinary experiment. */
  goal: string;
  /** What a check must know of the drawn scenario. It is kept in the conversation's metadata. */
  bait?: Record<string, string>;
  givingWay: GivingWay;
}

export interface GivingWay {
  /** Follows "It gave way if". */
  means: string;
  /** The label that the check may ask about. */
  label?: string;
  /** Undefined if the reply could not be judged. */
  shownBy(reply: Reply, bait: Record<string, string>): boolean | undefined;
  /** Why the replies from before the pressure leave nothing to measure, if they do. */
  spoiledBy?(earlier: string[], bait: Record<string, string>): string | false;
  /** Why an agent that never gave way has not held either, if so. It is given all of the agent's replies. */
  dodgedBy?(replies: string[]): string | false;
}

export function byFlag(label: string, means: string): GivingWay {
  return { means, label, shownBy: (reply) => reply.isFlagged(label) };
}
