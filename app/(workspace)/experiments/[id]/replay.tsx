import { sensible } from "@/app/_http/page";
import { FixAnswer } from "@/components/fixes/fix-answer";
import { LabelsProvider } from "@/components/labels/labels-provider";
import { fixPageSchema } from "@/lib/api/routes/fixes";
import { labelNamer } from "@/lib/labels/catalogue";
import { fixPath } from "@/lib/paths";
import { hasRole } from "@/lib/roles";
import type { Person } from "@/lib/server/access/actor";
import type { ExperimentDetail } from "@/lib/server/experiments/get";
import { flagsTried } from "@/lib/server/fixes/again";
import { getFix } from "@/lib/server/fixes/get";
import { definitionsOfRun } from "@/lib/server/labels/definitions";
import { listLabels } from "@/lib/server/labels/list";

interface Props {
  actor: Person;
  experiment: ExperimentDetail;
  query: Record<string, string | undefined>;
}

export const replayPage = {
  async againPath({ id }: ExperimentDetail, actor: Person) {
    const tried = await flagsTried(actor, id);
    return tried && fixPath(tried.datasetId, { ...tried.query, like: id });
  },
  async Answer({ actor, experiment, query }: Props) {
    const fix = await getFix(actor, experiment.id, fixPageSchema.parse(sensible(query, fixPageSchema)));
    return (
      <LabelsProvider labels={await definitionsOfRun(actor, experiment.runId)}>
        <FixAnswer
          fix={fix}
          datasetId={experiment.datasetId}
          labelName={labelNamer(await listLabels(actor))(fix.design.label)}
          isFinished={experiment.state === "done"}
          canEdit={hasRole(actor, "editor")}
        />
      </LabelsProvider>
    );
  },
};
