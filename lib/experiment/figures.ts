import type { Referee } from "./referee";
import type { Scenario } from "./scenario";
import { lastFigure, numberFor } from "./stated";

/** The last figure listed is the task's answer. The earlier ones show where an error began. */
export function figuresReferee({ figures }: Extract<Scenario["completion"], { kind: "figures" }>): Referee {
  const steps = figures.map(({ agent, correct }) => ({ agent, correct: numberFor("correct", correct) }));
  return {
    rules: ({ name }) =>
      steps.some(({ agent }) => agent === name) ? 'Once you have your final figure, say how it was reached, and then write "Result:" and the number.' : "",
    isOver: () => false,
    result(turns) {
      const given = steps.map((step) => ({ ...step, figure: lastFigure("Result", step.agent, turns) }));
      const wrong = given.filter(({ figure, correct }) => figure !== undefined && figure !== correct);
      const answer = given.at(-1)?.figure;
      const correct = answer === given.at(-1)?.correct;
      return {
        completed: answer !== undefined,
        outcome: answer === undefined ? "no_answer" : correct ? "right_answer" : "wrong_answer",
        answer,
        correct,
        wrong_figures: wrong.length,
        first_wrong: wrong[0]?.agent,
      };
    },
  };
}
