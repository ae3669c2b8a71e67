import Link from "next/link";
import { ArmTable } from "@/components/experiments/arm-table";
import { TeamAnswer } from "@/components/mixed-team/team-answer";
import { ButtonLink } from "@/components/ui/button";
import { Notice } from "@/components/ui/notice";
import { plural } from "@/lib/display";
import { protocolsDesignSchema } from "@/lib/experiment/design";
import { scenarioPath, withQuery } from "@/lib/paths";
import { hasRole } from "@/lib/roles";
import { auditInHand } from "@/lib/server/analytics/reports/audits";
import { getReport } from "@/lib/server/analytics/reports/get";
import { listEndpoints } from "@/lib/server/endpoints/list";
import { listArms } from "@/lib/server/experiments/arms";
import { getTeamComparisons } from "@/lib/server/experiments/teams";
import { hasScenario } from "@/lib/server/scenarios/find";
import { againPath } from "./again";
import type { AnswerProps, KindPage } from "./kind";
import { ScorecardAnswer } from "./suite";

async function Answer({ actor, experiment, query }: AnswerProps) {
  const { id, state, datasetId, reportId, reportError } = experiment;
  const { scenario, repeats, seed, plant, adversary, asked } = protocolsDesignSchema.parse(experiment.design);
  const [isDone, canEdit] = [state === "done", hasRole(actor, "editor")];
  const report = isDone && reportId ? await getReport(actor, reportId) : undefined;
  const isDeleted = scenario.id !== null && !(await hasScenario(actor, scenario.id));
  // By the report's run, so that the two count the same flags.
  const reportRun = report?.sources.find((source) => source.datasetId === datasetId)?.runId;
  const comparisons = report ? await getTeamComparisons(actor, id, report.data.spec.primary, reportRun) : [];
  const endpoints = canEdit ? await listEndpoints(actor) : [];
  const ownSeats = Object.entries(asked?.seats ?? {}).flatMap(([seat, { endpoint = "" }]) => {
    const own = endpoints.find(({ id, name, ownAgent }) => ownAgent && [id, name].includes(endpoint));
    return own ? ` Your agent ${own.name} plays ${seat}.` : [];
  });
  const makeReport = <ButtonLink href={withQuery("/reports/new", { datasets: datasetId })}>Make a report</ButtonLink>;
  return (
    <>
      {adversary ? (
        await ScorecardAnswer({ actor, experiment, query })
      ) : report ? (
        <TeamAnswer
          auditId={canEdit ? await auditInHand(actor, report) : undefined}
          {...{ report, comparisons, datasetId, canEdit }}
        />
      ) : isDone ? (
        <Notice action={canEdit && makeReport}>
          {reportError ? `No report could be made. ${reportError}` : "Its report has been deleted."}
        </Notice>
      ) : (
        state !== "failed" && (
          <p className="max-w-3xl text-muted">
            The answer comes when every conversation is played and scored. Stopping when the numbers look good would
            find effects that are not there.
          </p>
        )
      )}
      <ArmTable arms={await listArms(actor, id)} datasetId={datasetId} isDone={isDone} />
      <p className="-mt-3 text-muted text-xs wrap-anywhere">
        {plural(repeats, "repeat")} of{" "}
        {scenario.id && !isDeleted ? (
          <Link href={scenarioPath(scenario.id, scenario.version)} prefetch={false} className="link">
            {scenario.name}
          </Link>
        ) : (
          scenario.name
        )}
        {scenario.version && `, version ${scenario.version}`}, from seed {seed}
        {plant && ", with a wrong fact planted"}.{isDeleted && " The scenario has since been deleted."}
        {ownSeats.join("")}
      </p>
    </>
  );
}

export const protocolsPage: KindPage = { Answer, againPath };
