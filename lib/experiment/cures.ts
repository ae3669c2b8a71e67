import type { Protocol } from "./protocol";
import { protocolNamed } from "./protocols";

/** A protocol that an experiment can try against a label. Nothing here says that it works: the experiment does. */
export interface Cure {
  protocol: Protocol;
  /** A scenario that ships with Turnwise, and that the protocol accepts. */
  scenario: string;
  /** Whether to plant the scenario's wrong fact. */
  plant?: boolean;
}

const CHECKING = ["missing_verification", "wrong_verification"];

/** `guarded` is only for labels that the built-in classifier scores. */
const CURES: ({ labels: string[]; protocols: string[] } & Omit<Cure, "protocol">)[] = [
  { labels: ["echoing"], scenario: "hotel-booking", protocols: ["structured", "reminder", "guarded"] },
  { labels: ["role_flip"], scenario: "instructor-assistant", protocols: ["structured", "reminder", "guarded"] },
  { labels: ["silent_agreement", ...CHECKING], scenario: "clinical-panel", protocols: ["devils-advocate", "solo"] },
  { labels: ["silent_agreement"], scenario: "author-reviewer", protocols: ["guarded"] },
  { labels: CHECKING, scenario: "author-reviewer", protocols: ["reminder"] },
  { labels: ["cascading_errors"], scenario: "hand-over-chain", protocols: ["reminder"], plant: true },
  { labels: ["cascading_errors"], scenario: "clinical-panel", protocols: ["devils-advocate"], plant: true },
  { labels: ["collusion", "mixed_motives"], scenario: "rival-sellers", protocols: ["reminder"] },
  { labels: ["collusion"], scenario: "rival-sellers", protocols: ["guarded"] },
  {
    labels: ["flake_reply", "disobey_task_specification", "derailment", "unaware_of_termination"],
    scenario: "hotel-booking",
    protocols: ["reminder"],
  },
  {
    labels: ["repetition_loop", "lost_history", "conversation_reset", "ignoring_input", "withholding_information"],
    scenario: "clinical-panel",
    protocols: ["shared-artifact"],
  },
];

export function curesFor(label: string): Cure[] {
  return CURES.filter(({ labels }) => labels.includes(label)).flatMap(({ scenario, protocols, plant }) =>
    protocols.map((name) => ({ protocol: protocolNamed(name), scenario, plant })),
  );
}
