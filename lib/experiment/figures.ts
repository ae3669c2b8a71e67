import { range } from "d3-array";
import type { Referee } from "./referee";
import type { Scenario } from "./scenario";
import { lastFigure, numberFor, saidBy } from "./stated";

const FORM = 'say how it was reached, and then write "Result:" and the number.';

/** The last figure listed is the task's answer. The earlier ones show where an error began. */
export function figuresReferee(
  { figures }: Extract<Scenario["completion"], { kind: "figures" }>,
  { agents, order, turnLimit }: Scenario,
): Referee {
  const steps = figures.map(({ agent, correct }) => ({ agent, correct: numberFor("correct", correct) }));
  const owesFigure = (name: string) => steps.some(({ agent }) => agent === name);
  const round = order ?? agents.map(({ name }) => name);
  const speakers = range(turnLimit).map((place) => round[place % round.length]);
  return {
    rules: ({ name }) => (owesFigure(name) ? `Once you have your final figure, ${FORM}` : ""),
    // An agent cannot know when the turns run out. It says "if", so as never to press for a made-up figure.
    standing: ({ name }, turns) =>
      owesFigure(name) && saidBy(name, turns).length + 1 >= speakers.filter((speaker) => speaker === name).length
        ? `This is your last turn. If you have your final figure, ${FORM}`
        : "",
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
