import { page } from "@/app/_http/page";
import { ExperimentList } from "@/components/experiments/experiment-list";
import { ExperimentTabs } from "@/components/experiments/experiment-tabs";
import { isUnderWay } from "@/components/experiments/words";
import { ButtonLink } from "@/components/ui/button";
import { Empty } from "@/components/ui/empty";
import { PageHeader } from "@/components/ui/page-header";
import { RefreshWhile } from "@/components/ui/refresh-while";
import { hasRole } from "@/lib/roles";
import { listReports } from "@/lib/server/analytics/reports/get";
import { listEndpoints } from "@/lib/server/endpoints/list";
import { listExperiments } from "@/lib/server/experiments/get";

export const metadata = { title: "Experiments" };

const PURPOSE = "An experiment plays a scenario on live agents, with and without a cure, and says whether it helped.";

export default page(async ({ actor }) => {
  const experiments = await listExperiments(actor);
  const canEdit = hasRole(actor, "editor");
  const needsEndpoint = canEdit && experiments.length === 0 && (await listEndpoints(actor)).length === 0;
  const reports = await listReports(
    actor,
    experiments.flatMap(({ reportId }) => reportId ?? []),
  );
  return (
    <>
      <PageHeader
        title="Experiments"
        actions={
          canEdit && (
            <ButtonLink tone={needsEndpoint ? "plain" : "primary"} href="/experiments/new">
              New experiment
            </ButtonLink>
          )
        }
      />
      <ExperimentTabs tab="Experiments" />
      {experiments.length > 0 ? (
        <ExperimentList experiments={experiments} answers={new Map(reports.map(({ id, answer }) => [id, answer]))} />
      ) : needsEndpoint ? (
        <Empty
          title="Experiments need a model"
          action={
            <ButtonLink tone="primary" href="/settings#endpoints">
              Open Settings
            </ButtonLink>
          }
        >
          {PURPOSE} The server's first owner can add an endpoint in Settings, with an API key or a local model.
        </Empty>
      ) : (
        <Empty title="No experiments yet">
          {PURPOSE}{" "}
          {canEdit
            ? "Choose New experiment, or start from a failure: Try a fix on a flagged turn, or a cure under Why it happens."
            : "An editor can start one."}
        </Empty>
      )}
      <RefreshWhile active={experiments.some(isUnderWay)} />
    </>
  );
});
