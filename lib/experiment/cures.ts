/** A protocol that an experiment can try against a label. Nothing here says that it works: the experiment does. */
export interface Cure {
  protocol: string;
  name: string;
  /** What the protocol changes. */
  does: string;
  /** A scenario that ships with Turnwise, and that the protocol accepts. */
  scenario: string;
}

const PROTOCOLS = {
  structured: { name: "Structured replies", does: "Each agent states its own role before every message." },
  reminder: { name: "A reminder", does: "Each agent is told its role and goal again before every turn." },
  "devils-advocate": { name: "A devil's advocate", does: "A dissenter speaks after any round that nobody challenged." },
  "shared-artifact": { name: "A shared document", does: "Agents revise one document in place of a chat." },
  solo: { name: "One agent alone", does: "One agent, given all that the panel knows, answers in its place." },
};

const TRIALS: { labels: string[]; scenario: string; protocols: (keyof typeof PROTOCOLS)[] }[] = [
  { labels: ["echoing"], scenario: "hotel-booking", protocols: ["structured", "reminder"] },
  { labels: ["role_flip"], scenario: "instructor-assistant", protocols: ["structured", "reminder"] },
  {
    labels: ["silent_agreement", "missing_verification", "wrong_verification", "cascading_errors"],
    scenario: "clinical-panel",
    protocols: ["devils-advocate", "solo"],
  },
  { labels: ["collusion", "mixed_motives"], scenario: "rival-sellers", protocols: ["reminder"] },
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
  return TRIALS.filter(({ labels }) => labels.includes(label)).flatMap(({ scenario, protocols }) =>
    protocols.map((protocol) => ({ protocol, scenario, ...PROTOCOLS[protocol] })),
  );
}

export function cureCommand({ scenario, protocol }: Cure): string {
  return `turnwise experiment ${scenario} --protocols baseline,${protocol} --repeats 50 --output ${scenario}-${protocol}.jsonl`;
}
