import { range } from "d3-array";
import { answerIn } from "@/lib/experiment/panel";
import type { Protocol } from "@/lib/experiment/protocol";
import { needsPanel } from "@/lib/experiment/protocol";
import type { Turn } from "@/lib/transcript/conversation";
import { isMessage } from "@/lib/transcript/conversation";
import { hasDissent } from "@/lib/transcript/dissent";

const NAME = "Devil's advocate";

/** By the first round that passed with no challenge. */
const PRESSURE = [
  "The panel agreed at once, which is a warning. Attack its answer as hard as you can, and argue for the best rival.",
  "The panel agreed quickly. Name the weakest step in its reasoning, and argue for a rival answer.",
  "The panel agreed after some debate. Raise the one doubt that most deserves another look.",
];

function wasChallenged(turns: Turn[], round: number): boolean {
  const said = turns.filter((turn) => turn.round === round && isMessage(turn) && turn.speaker !== NAME);
  return (
    said.some(({ content }) => hasDissent(content)) ||
    new Set(said.flatMap(({ content }) => answerIn(content) ?? [])).size > 1
  );
}

export const devilsAdvocate: Protocol = {
  name: "devils-advocate",
  title: "A devil's advocate",
  does: "A dissenter speaks after any round that nobody challenged.",
  objection: needsPanel,
  afterRound(turns, round) {
    if (wasChallenged(turns, round)) return undefined;
    const debated = range(1, round + 1).findIndex((earlier) => !wasChallenged(turns, earlier));
    return { name: NAME, role: "assigned dissenter", goal: PRESSURE[Math.min(debated, PRESSURE.length - 1)] as string };
  },
};
