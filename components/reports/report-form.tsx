"use client";

import { useRouter } from "next/navigation";
import { DateFilter } from "@/components/conversations/date-filter";
import { FilterChip, MetadataFilter } from "@/components/conversations/metadata-filter";
import { OtherDates } from "@/components/conversations/other-dates";
import { LabelTag } from "@/components/labels/label-tag";
import { useLabelName } from "@/components/labels/labels-provider";
import { api } from "@/components/ui/api";
import { ButtonLink } from "@/components/ui/button";
import { CheckGroup, Labelled } from "@/components/ui/check";
import { Form } from "@/components/ui/form";
import { Notice } from "@/components/ui/notice";
import { UrlSelect } from "@/components/ui/url-select";
import { useUrlState } from "@/components/ui/url-state";
import { clip, plural } from "@/lib/display";
import { withQuery } from "@/lib/paths";
import type { Spec } from "@/lib/report/spec";
import { REPORT_KEYS } from "@/lib/report/spec";
import type { ReportPlan } from "@/lib/server/analytics/reports/plan";
import { groupKeyName, groupKeyOptions, METADATA_PREFIX } from "@/lib/transcript/grouping";
import { NO_KEY } from "./report-address";
import { ScoreTogetherButton } from "./report-buttons";

interface Props {
  datasets: { id: string; name: string }[];
  chosen: string[];
  /** The plan, or why there is none. */
  plan: ReportPlan | string;
  /** The report that gets a new version, if this is not a new one. */
  reportId?: string;
}

export function ReportForm({ datasets, chosen, plan, reportId }: Props) {
  const router = useRouter();
  const url = useUrlState();
  const save = async (spec: Spec) => {
    const body = { ...spec, datasetIds: chosen };
    const { id } = await (reportId
      ? api("POST /api/v1/reports/{id}/versions", { params: { id: reportId }, body })
      : api("POST /api/v1/reports", { body }));
    router.push(`/reports/${id}`);
  };
  const startOver = (
    <ButtonLink href={withQuery("/reports/new", { report: reportId, datasets: chosen.join() })}>
      Use the defaults
    </ButtonLink>
  );
  return (
    <div className="grid max-w-3xl gap-5">
      <CheckGroup
        legend="Datasets"
        options={datasets}
        chosen={chosen}
        onChange={(ids) => url.set({ datasets: ids.join() })}
      />
      {typeof plan === "string" ? (
        <>
          <OtherDates />
          <Notice action={startOver}>{plan}</Notice>
        </>
      ) : (
        <Form
          submit={reportId ? "Save as a new version" : "Save the report"}
          disabled={url.loading}
          onSubmit={() => save(plan.spec)}
        >
          <SpecFields plan={plan} />
          {!plan.comparable && (
            <Notice action={<ScoreTogetherButton datasetIds={chosen} classifier={plan.classifier} />}>
              These datasets were scored apart, so a flag does not mean the same in each, and the report will compare
              nothing.
            </Notice>
          )}
          <p className="text-muted">
            It covers {plural(plan.conversations, "conversation")}. Saving freezes the numbers.
          </p>
        </Form>
      )}
    </div>
  );
}

function SpecFields({ plan: { spec, scored, facets, groups } }: { plan: ReportPlan }) {
  const labelName = useLabelName();
  const url = useUrlState();
  const choice = (label: string, parameter: string, value: string, options: string[][]) => (
    <Labelled label={label}>
      <UrlSelect label={label} parameter={parameter} value={value || NO_KEY} options={options} className="w-56" />
    </Labelled>
  );
  const named = (values: string[]) => values.map((value) => [value, clip(value, 60)]);
  const metadataKeys = [[NO_KEY, "None"], ...named(facets.metadata.map(({ key }) => key))];
  const row = "flex flex-wrap gap-x-6 gap-y-4";
  return (
    <>
      <CheckGroup
        legend="Labels"
        options={scored.map((id) => ({ id, name: <LabelTag label={id} /> }))}
        chosen={spec.labels}
        onChange={(labels) => url.set({ labels: labels.join() })}
      />
      <div className={row}>
        {choice("Group by", "by", spec.by, groupKeyOptions(REPORT_KEYS, facets.metadata, spec.by))}
        {choice("And within each", "within", spec.within, groupKeyOptions(REPORT_KEYS, facets.metadata, spec.within))}
      </div>
      <div className={row}>
        {choice(
          "The answer is about",
          "primary",
          spec.primary,
          spec.labels.map((id) => [id, labelName(id)]),
        )}
        {groups.length > 1 &&
          choice("In", "contrast", spec.contrast, named(groups.filter((name) => name !== spec.baseline)))}
        {groups.length > 1 && choice("Against", "baseline", spec.baseline, named(groups))}
      </div>
      <div className={row}>
        {choice("Scenario key, if scenarios repeat", "scenario", spec.scenario, metadataKeys)}
        {choice("Outcome field", "outcome", spec.outcome, metadataKeys)}
      </div>
      <Labelled label="Only conversations with">
        <div className="flex flex-wrap gap-2">
          {(["agent", "model"] as const).map((key) => (
            <UrlSelect
              key={key}
              label={`Filter by ${key}`}
              parameter={key}
              value={spec.filters[key]}
              className="w-36"
              options={[["", `Any ${key}`], ...named(facets[`${key}s`])]}
            />
          ))}
          <DateFilter period={spec.filters} />
          <MetadataFilter metadata={facets.metadata} />
          {Object.entries(spec.filters)
            .filter(([key]) => key.startsWith(METADATA_PREFIX))
            .map(([key, value]) => (
              <FilterChip key={key} parameter={key} text={`${groupKeyName(key)}: ${value}`} />
            ))}
        </div>
      </Labelled>
    </>
  );
}
