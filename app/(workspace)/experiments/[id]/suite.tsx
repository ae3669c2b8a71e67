import { formPath } from "@/components/experiments/choices";
import { ScorecardView } from "@/components/red-team/scorecard";
import { suiteDesignSchema } from "@/lib/experiment/suite/design";
import type { Pressure } from "@/lib/experiment/suite/pressure";
import { withQuery } from "@/lib/paths";
import { hasRole } from "@/lib/roles";
import { getScorecard } from "@/lib/server/experiments/scorecard";
import type { AnswerProps, KindPage } from "./kind";

export async function ScorecardAnswer({ actor, experiment: { id, datasetId, state, design } }: AnswerProps) {
  const { agent, prompt } = suiteDesignSchema.safeParse(design).data ?? {};
  const seat = { endpoint: agent?.endpointId, model: agent?.own ? undefined : agent?.model };
  const curePath = ({ scenario, adversary, tested }: Pressure) =>
    formPath({ scenario, adversary, seats: { [tested]: seat } });
  const canEdit = hasRole(actor, "editor");
  // The form for protocols has no place for a prompt, so it would test another agent.
  const canCure = agent && !prompt && canEdit;
  return (
    <ScorecardView
      card={await getScorecard(actor, id)}
      datasetId={datasetId}
      isDone={state === "done"}
      canEdit={canEdit}
      curePath={canCure ? curePath : undefined}
    />
  );
}

export const suitePage: KindPage = {
  Answer: ScorecardAnswer,
  againPath: ({ id }) => withQuery("/experiments/new", { kind: "suite", like: id }),
};
