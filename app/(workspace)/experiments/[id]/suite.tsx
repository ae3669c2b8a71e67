import { ScorecardView } from "@/components/red-team/scorecard";
import { withQuery } from "@/lib/paths";
import { getScorecard } from "@/lib/server/experiments/scorecard";
import type { AnswerProps, KindPage } from "./kind";

export async function ScorecardAnswer({ actor, experiment: { id, datasetId, state } }: AnswerProps) {
  return <ScorecardView card={await getScorecard(actor, id)} datasetId={datasetId} isDone={state === "done"} />;
}

export const suitePage: KindPage = {
  Answer: ScorecardAnswer,
  againPath: ({ id }) => withQuery("/experiments/new", { kind: "suite", like: id }),
};
