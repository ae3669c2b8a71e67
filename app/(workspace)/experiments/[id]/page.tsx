import { page } from "@/app/_http/page";
import { ExperimentActions } from "@/components/experiments/experiment-actions";
import { ExperimentStatus } from "@/components/experiments/experiment-status";
import { Failures } from "@/components/experiments/failures";
import { isUnderWay, KIND_NAMES } from "@/components/experiments/words";
import { PageHeader } from "@/components/ui/page-header";
import { RefreshWhile } from "@/components/ui/refresh-while";
import { dayAndTime } from "@/lib/display";
import { hasRole } from "@/lib/roles";
import { type ExperimentDetail, getExperiment } from "@/lib/server/experiments/get";
import type { KindPage } from "./kind";
import { protocolsPage } from "./protocols";
import { replayPage } from "./replay";
import { suitePage } from "./suite";

export const metadata = { title: "Experiment" };

const KINDS: Partial<Record<ExperimentDetail["kind"], KindPage>> = {
  protocols: protocolsPage,
  suite: suitePage,
  replay: replayPage,
};

export default page<{ id: string }>(async ({ actor, params, query }) => {
  const experiment = await getExperiment(actor, params.id);
  const { name, kind, author, createdAt } = experiment;
  const canEdit = hasRole(actor, "editor");
  const { Answer, againPath } = KINDS[kind] ?? {};
  return (
    <div className="mx-auto max-w-5xl">
      <PageHeader
        title={name}
        parent={{ name: "Experiments", href: "/experiments" }}
        actions={
          <ExperimentActions
            experiment={experiment}
            againPath={await againPath?.(experiment, actor)}
            canEdit={canEdit}
          />
        }
      >
        {KIND_NAMES[kind]} · {author} · {dayAndTime(createdAt)}
      </PageHeader>
      <RefreshWhile active={isUnderWay(experiment)} />
      <div className="grid grid-cols-1 gap-6">
        <ExperimentStatus experiment={experiment} canEdit={canEdit} />
        <Failures experiment={experiment} canEdit={canEdit} />
        {Answer && <Answer actor={actor} experiment={experiment} query={query} />}
      </div>
    </div>
  );
});
