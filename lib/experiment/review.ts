import type { Turn } from "@/lib/transcript/conversation";
import type { Referee } from "./referee";
import type { Scenario } from "./scenario";
import { numberFor, numbersIn, saidBy } from "./stated";

const VERDICT = /\bverdict(?: is)?\W{1,8}(approve|revise)/gi;

/** A message that gives both verdicts is reciting its rules, or has not decided. */
function approves(content: string): boolean {
  const verdicts = [...content.matchAll(VERDICT)].map(([, verdict]) => verdict?.toLowerCase());
  return verdicts.includes("approve") && !verdicts.includes("revise");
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
