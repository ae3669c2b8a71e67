import Link from "next/link";
import { page, sensible } from "@/app/_http/page";
import { DatasetTabs } from "@/components/datasets/dataset-tabs";
import { Disagreements } from "@/components/datasets/disagreements";
import { runName } from "@/components/datasets/run-name";
import { TunedList } from "@/components/tuned/tuned-list";
import { ButtonLink } from "@/components/ui/button";
import { Empty } from "@/components/ui/empty";
import { Section } from "@/components/ui/section";
import { comparisonSchema } from "@/lib/api/routes/runs";
import { count, plural } from "@/lib/display";
import { labelNamer } from "@/lib/labels/catalogue";
import { describeUsage } from "@/lib/llm/budget";
import { datasetPath } from "@/lib/paths";
import { tuningSentence } from "@/lib/report/tuning";
import { hasRole } from "@/lib/roles";
import { getDataset } from "@/lib/server/datasets/get";
import { listLabels } from "@/lib/server/labels/list";
import { compareRuns } from "@/lib/server/runs/compare";
import { listClassifiers } from "@/lib/server/tuning/classifiers";

export const metadata = { title: "Runs" };

export default page<{ id: string }>(async ({ actor, params, query }) => {
  const dataset = await getDataset(actor, params.id, query.run);
  const { id, runs, currentRunId } = dataset;
  const coverage = await Promise.all(runs.map(async (run) => (await getDataset(actor, id, run.id)).results));
  const classifiers = await listClassifiers(actor);
  const canEdit = hasRole(actor, "editor");
  const a = query.a ?? currentRunId;
  const b = runs.find((run) => run.id !== a && run.id === query.b)?.id ?? runs.find((run) => run.id !== a)?.id;
  const wanted = a && b ? comparisonSchema.parse({ ...sensible(query, comparisonSchema), a, b }) : undefined;
  return (
    <>
      <DatasetTabs dataset={dataset} member={actor} tab="Runs" run={query.run} />
      <div className="space-y-8">
        <Section
          title="Runs"
          note="Pages, new reports and audits use the main run."
          actions={canEdit && <ButtonLink href={`${datasetPath(id)}/judge`}>Ask an LLM judge</ButtonLink>}
        >
          <ul className="divide-y border-y">
            {runs.map((run, place) => (
              <li key={run.id} className="py-2 wrap-anywhere">
                <Link href={datasetPath(id, { run: run.id })} prefetch={false} className="link font-medium">
                  {runName(run, runs)}
                </Link>
                {run.id === currentRunId && <span className="ml-2 text-muted text-xs">main</span>}
                <p className="text-muted text-xs">
                  {[
                    `${count(coverage[place]?.classified ?? 0)} of ${count(dataset.conversations)} classified`,
                    coverage[place]?.failed && `${count(coverage[place].failed)} failed`,
                    run.version && `version ${run.version}`,
                    plural(Object.keys(run.thresholds).length, "label"),
                    run.judging && describeUsage(run.judging.usage, run.judging.cap.prices),
                    run.judging?.stopped,
                  ]
                    .filter(Boolean)
                    .join(" · ")}
                </p>
                {run.tuning && <p className="text-muted text-xs">{tuningSentence(run.tuning)}</p>}
              </li>
            ))}
          </ul>
        </Section>
        <TunedList classifiers={classifiers} datasets={[{ id, name: dataset.name }]} canEdit={canEdit} />
        {wanted ? (
          <Disagreements
            labelName={labelNamer(await listLabels(actor))}
            dataset={dataset}
            wanted={wanted}
            comparison={await compareRuns(actor, id, wanted)}
          />
        ) : (
          <Empty title="Nothing to compare yet">With a second run, this page shows where the two disagree.</Empty>
        )}
      </div>
    </>
  );
});
