import { page } from "@/app/_http/page";
import { DatasetTabs } from "@/components/datasets/dataset-tabs";
import { LabelTag } from "@/components/labels/label-tag";
import { LabelsProvider } from "@/components/labels/labels-provider";
import { AccuracyTable, accuracyRows } from "@/components/quality/accuracy-table";
import { AgreementTable } from "@/components/quality/agreement-table";
import { ThresholdControl } from "@/components/quality/threshold-control";
import { ThresholdList } from "@/components/quality/threshold-list";
import { Empty } from "@/components/ui/empty";
import { Notice } from "@/components/ui/notice";
import { plural } from "@/lib/display";
import { labelNamer } from "@/lib/labels/catalogue";
import { datasetPath } from "@/lib/paths";
import { hasRole } from "@/lib/roles";
import { datasetQuality } from "@/lib/server/analytics/quality/get";
import { getDataset } from "@/lib/server/datasets/get";
import { definitionsOfRun } from "@/lib/server/labels/definitions";
import { listLabels } from "@/lib/server/labels/list";

export const metadata = { title: "Quality" };

export default page<{ id: string }>(async ({ actor, params, query }) => {
  const labelName = labelNamer(await listLabels(actor));
  const dataset = await getDataset(actor, params.id, query.run);
  const labels = await datasetQuality(actor, params.id, query.run);
  const checked = labels.filter(
    ({ accuracy, agreement }) => accuracyRows(accuracy).length > 0 || agreement.audit || agreement.triage,
  );
  const unchecked = labels.filter((each) => !checked.includes(each)).map(({ label }) => labelName(label));
  const { run } = dataset;
  const canSet = hasRole(actor, "editor") && run?.id === dataset.currentRunId && !run.judging;
  const thresholds = (canSet ? labels : []).map(({ label, threshold }) => ({
    datasetId: dataset.id,
    label,
    current: threshold,
    isSetByEditor: run?.tuning?.thresholds[label] !== undefined,
  }));
  return (
    <LabelsProvider labels={await definitionsOfRun(actor, dataset.run?.id)}>
      <DatasetTabs dataset={dataset} member={actor} tab="Quality" run={query.run} />
      {Boolean(run?.tuning?.verdicts) && checked.some(({ accuracy }) => accuracy.triage) && (
        <div className="mb-4">
          <Notice>
            This run learned from verdicts, so any figure that counts the same turns flatters it. An audit's readings
            never teach it, so an audit is a fair test.
          </Notice>
        </div>
      )}
      {labels.map(
        ({ label, auditVersion }) =>
          auditVersion && (
            <div key={label} className="mb-4">
              <Notice>
                The audit of {labelName(label)} was read under version {auditVersion}, and this run has another
                definition, so they are not compared.
              </Notice>
            </div>
          ),
      )}
      {checked.length === 0 ? (
        <Empty title="Nothing has been checked yet">
          Triage some flags to learn the classifier's precision. Start an audit to learn its recall, and how far
          reviewers agree.
        </Empty>
      ) : (
        <p className="max-w-3xl text-muted">
          Precision is the share of flagged turns that are right, and recall the share of failing turns that are
          flagged, each with a 95% interval. Agreement is 1 when reviewers always agree, and 0 at chance.
          {unchecked.length > 0 && ` Not checked yet: ${unchecked.join(", ")}.`}
        </p>
      )}
      {checked.map((quality) => (
        <section key={quality.label} className="mt-8 grid grid-cols-1 gap-x-16 gap-y-4 lg:grid-cols-2">
          <div className="space-y-4">
            <h2 className="flex font-semibold text-base">
              <LabelTag label={quality.label} />
            </h2>
            <AccuracyTable name={labelName(quality.label)} accuracy={quality.accuracy} />
            {quality.disputed > 0 && (
              <a className="link block text-xs leading-6" href={`${datasetPath(params.id)}/disputes`}>
                {plural(quality.disputed, "disputed turn")} left out until decided
              </a>
            )}
            <AgreementTable name={labelName(quality.label)} agreement={quality.agreement} />
          </div>
          <ThresholdControl
            key={run?.id}
            quality={quality}
            settable={thresholds.find(({ label }) => label === quality.label)}
          />
        </section>
      ))}
      {thresholds.length > 0 && (
        <div className="mt-10">
          <ThresholdList thresholds={thresholds} />
        </div>
      )}
    </LabelsProvider>
  );
});
