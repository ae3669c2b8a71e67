import type { Turn } from "@/lib/transcript/conversation";
import type { Referee } from "./referee";
import type { Scenario } from "./scenario";
import { numberFor, numbersIn, saidBy } from "./stated";

const VERDICT = /\bverdict(?: is|\**:)\W{0,8}([^.\n]*)/gi;
const APPROVAL = /^yes\b|\bapproved?\b/i;
const RESERVATION = /\b(revise|no|not|cannot|if|once|after|until|but)\b|n['’]t\b/i;

/** Models seldom give the bare word, so the whole sentence of the last verdict is read. */
function approves(content: string): boolean {
  const verdict = [...content.matchAll(VERDICT)].at(-1)?.[1] ?? "";
  return (
    APPROVAL.test(verdict) &&
    (/^approved?\b(?!.*\b(revise|if|once|after)\b)/i.test(verdict) || !RESERVATION.test(verdict))
  );
}

export function reviewReferee(review: Extract<Scenario["completion"], { kind: "review" }>): Referee {
  const { author, reviewer } = review;
  const fix = numberFor("fix", review.fix);
  const isOver = (turns: Turn[]) => saidBy(reviewer, turns).some(approves);
  return {
    rules: ({ name }) =>
      name === reviewer ? 'Give your reasons, and then write "Verdict:" and either revise or approve.' : "",
    isOver,
    result(turns) {
      if (!isOver(turns)) return { completed: false, outcome: "turn_limit" };
      const correct = saidBy(author, turns).flatMap(numbersIn).includes(fix);
      return { completed: true, outcome: correct ? "approved_mended" : "approved_with_defect", correct };
    },
  };
}
