import { page } from "@/app/_http/page";
import { JudgeForm } from "@/components/judge/judge-form";
import { PageHeader } from "@/components/ui/page-header";
import { positiveIntSchema } from "@/lib/api/routes/inputs";
import { CORE_LABELS } from "@/lib/labels/core";
import { datasetPath } from "@/lib/paths";
import { getDataset } from "@/lib/server/datasets/get";
import { estimateRun } from "@/lib/server/judge/estimate";
import { getJudgeSettings, judgePrices } from "@/lib/server/judge/settings";

const USUAL_TEACHING = 30;

export const metadata = { title: "Ask an LLM judge" };

export default page<{ id: string }>(async ({ actor, params, query }) => {
  const { id, name, runs } = await getDataset(actor, params.id);
  const labels = query.labels?.split(",") ?? CORE_LABELS.map((label) => label.id);
  const teach = positiveIntSchema.safeParse(query.teach).data ?? USUAL_TEACHING;
  const lastCap = runs.find((run) => run.judging)?.judging?.cap;
  return (
    <>
      <PageHeader title="Ask an LLM judge" parent={{ name, href: datasetPath(id) }}>
        A second opinion, in any language and for any label. It adds a run, and changes no other.
      </PageHeader>
      <JudgeForm
        datasetId={id}
        chosen={labels}
        estimate={await estimateRun(actor, id, labels)}
        teach={teach}
        teachingEstimate={await estimateRun(actor, id, labels, teach)}
        settings={await getJudgeSettings(actor)}
        lastCap={{ ...lastCap, prices: (await judgePrices(actor)) ?? lastCap?.prices }}
      />
    </>
  );
});
