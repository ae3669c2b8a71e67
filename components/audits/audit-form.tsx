"use client";

import { sum } from "d3-array";
import { useRouter } from "next/navigation";
import { useState } from "react";
import { DateFilter } from "@/components/conversations/date-filter";
import { LabelTag } from "@/components/labels/label-tag";
import { api } from "@/components/ui/api";
import { Check, CheckGroup, Labelled } from "@/components/ui/check";
import { Field } from "@/components/ui/field";
import { Form } from "@/components/ui/form";
import { Notice } from "@/components/ui/notice";
import { Section } from "@/components/ui/section";
import { UrlSelect } from "@/components/ui/url-select";
import { useUrlState } from "@/components/ui/url-state";
import { plural } from "@/lib/display";
import { allocate, auditHours, DEFAULT_DOUBLE_SHARE, MOST_AUDITED, smallestAudit } from "@/lib/review/audit-plan";
import type { AuditPlan } from "@/lib/server/audits/plan";
import { CONVERSATION_KEYS, groupKeyOptions } from "@/lib/transcript/grouping";
import { AuditPower } from "./audit-power";
import { StrataTable } from "./strata-table";

const USUAL_SIZE = 100;

export function AuditForm({ plan }: { plan: AuditPlan }) {
  const { labels, groupBy, populations } = plan;
  const router = useRouter();
  const url = useUrlState();
  const most = Math.min(
    MOST_AUDITED,
    sum(populations, (each) => each.population),
  );
  const [size, setSize] = useState(String(Math.min(USUAL_SIZE, most)));
  const [doublePercent, setDoublePercent] = useState(String(100 * DEFAULT_DOUBLE_SHARE));
  const [reviewerIds, setReviewerIds] = useState(plan.reviewers.map(({ id }) => id));

  const strata = allocate(populations, Math.min(most, Number(size)));
  const doubleShare = reviewerIds.length > 1 ? Number(doublePercent) / 100 : 0;
  const hours = auditHours(sum(strata, (stratum) => stratum.drawn) * (1 + doubleShare), plan.meanTurns);
  const each =
    reviewerIds.length > 1
      ? `, or ${(hours / reviewerIds.length).toFixed(1)} for each of ${plural(reviewerIds.length, "reviewer")}`
      : "";

  const start = async ({ hidePrompts }: Record<string, unknown>) => {
    const datasetIds = plan.datasets.map(({ id }) => id);
    const body = {
      datasetIds,
      labels,
      groupBy,
      filters: plan.filters,
      reviewerIds,
      size: Number(size),
      doubleShare,
      hidePrompts: Boolean(hidePrompts),
    };
    router.push(`/audits/${(await api("POST /api/v1/audits", { body })).id}`);
  };

  return (
    <div className="grid grid-cols-1 items-start gap-x-16 gap-y-8 lg:grid-cols-2">
      <Form submit="Draw the sample" disabled={url.loading} onSubmit={start}>
        <CheckGroup
          legend="Labels"
          options={plan.scored.map((id) => ({ id, name: <LabelTag label={id} /> }))}
          chosen={labels}
          onChange={(chosen) => url.set({ labels: chosen.join() })}
        />
        <div className="flex flex-wrap gap-x-6 gap-y-4">
          <Labelled label="Group by">
            <UrlSelect
              label="Group by"
              parameter="by"
              value={groupBy}
              options={groupKeyOptions(CONVERSATION_KEYS, plan.metadata, groupBy)}
              className="w-56"
            />
          </Labelled>
          <Labelled label="When they began">
            <div className="flex">
              <DateFilter period={plan.filters} />
            </div>
          </Labelled>
        </div>
        <CheckGroup
          legend="Reviewers"
          options={plan.reviewers.map(({ id, name, seen }) => ({
            id,
            name: seen > 0 ? `${name} (has reviewed ${plural(seen, "conversation")})` : name,
          }))}
          chosen={reviewerIds}
          onChange={setReviewerIds}
        />
        {reviewerIds.length > 0 && plan.reviewers.every(({ id, seen }) => seen > 0 || !reviewerIds.includes(id)) && (
          <Notice>
            {reviewerIds.length > 1 && "A conversation goes to someone who has not reviewed it, if there is anyone. "}
            One that its reader has already reviewed still counts, and the reading is marked as not blind.
          </Notice>
        )}
        <Field
          label="Conversations to read"
          type="number"
          min={smallestAudit(populations)}
          max={most}
          value={size}
          onChange={(event) => setSize(event.target.value)}
          hint={`Roughly ${hours.toFixed(1)} hours of reading${each}. The size cannot change later.`}
        />
        {reviewerIds.length > 1 && (
          <Field
            label="Percent read by two reviewers"
            type="number"
            min={0}
            max={100}
            value={doublePercent}
            onChange={(event) => setDoublePercent(event.target.value)}
            hint="These show how far reviewers agree."
          />
        )}
        <Check name="hidePrompts">Hide prompts and the task. Tick this if the groups differ in their prompts.</Check>
      </Form>
      <Section
        title="The sample"
        note="Whole conversations, drawn at random from each stratum. Reviewers see no flags, groups or other verdicts for theirs until they submit."
      >
        <StrataTable strata={strata} />
        <AuditPower strata={strata} />
      </Section>
    </div>
  );
}
