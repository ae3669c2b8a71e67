"use client";

import { useRouter } from "next/navigation";
import { useState } from "react";
import { LabelTag } from "@/components/labels/label-tag";
import { useOfferedLabels } from "@/components/labels/labels-provider";
import { ActionButton } from "@/components/ui/action-button";
import { api } from "@/components/ui/api";
import { Button } from "@/components/ui/button";
import { Check } from "@/components/ui/check";
import { Field } from "@/components/ui/field";
import { Section } from "@/components/ui/section";
import { useUrlState } from "@/components/ui/url-state";
import { count } from "@/lib/display";
import { LABEL_GROUPS, LABELS } from "@/lib/labels/catalogue";
import type { Cap } from "@/lib/llm/budget";
import { addTokens, describeSpend, NO_TOKENS } from "@/lib/llm/budget";
import { datasetPath } from "@/lib/paths";
import type { JudgeEstimate } from "@/lib/server/judge/estimate";
import type { JudgeSettings } from "@/lib/server/judge/settings";
import { CapFields } from "./cap-fields";
import { Destination } from "./destination";

const TRIAL = 20;

const isCount = (text: string) => /^[1-9]\d{0,8}$/.test(text);

interface Props {
  datasetId: string;
  chosen: string[];
  estimate: JudgeEstimate;
  /** How many conversations the judge reads if it only teaches, and the estimate for those. */
  teach: number;
  teachingEstimate: JudgeEstimate;
  settings: JudgeSettings;
  lastCap?: Cap;
}

export function JudgeForm({ datasetId, chosen, estimate, teach, teachingEstimate, settings, lastCap = {} }: Props) {
  const router = useRouter();
  const url = useUrlState();
  const [cap, setCap] = useState(lastCap);
  const [labels, setLabels] = useState(chosen);
  const [batch, setBatch] = useState(false);
  const [typed, setTyped] = useState(String(teach));
  const groups = [...LABEL_GROUPS, { name: "This workspace", labels: useOfferedLabels().slice(LABELS.length) }];
  const choose = (ids: string[]) => {
    setLabels(ids);
    url.set({ labels: ids.join() });
  };
  const start = (share: { limit?: number; teach?: number }) => async () => {
    const run = await api("POST /api/v1/datasets/{id}/judge-runs", {
      params: { id: datasetId },
      body: { labels, cap, batch, ...share },
    });
    router.push(datasetPath(datasetId, { run: run.id }));
  };
  const spend = (conversations: number, of = estimate) => {
    const share = conversations / of.conversations || 0;
    if (url.loading) return "… (estimating)";
    return describeSpend(Math.round(share * of.requests), addTokens(NO_TOKENS, of, share), cap.prices);
  };
  const hasTrial = estimate.conversations > TRIAL;
  const canTeach = isCount(typed) && Number(typed) < estimate.conversations;
  const disabled = url.loading || !settings.endpoint || labels.length === 0 || estimate.conversations === 0;
  return (
    <div className="grid grid-cols-1 items-start gap-x-16 gap-y-8 lg:grid-cols-2">
      <Section
        title="What to look for"
        note="One request covers a conversation and all of these."
        actions={
          <Button onClick={() => choose(groups.flatMap((group) => group.labels.map(({ id }) => id)))}>
            Choose all
          </Button>
        }
      >
        {groups
          .filter((group) => group.labels.length > 0)
          .map((group) => (
            <fieldset key={group.name}>
              <legend className="text-muted text-xs">{group.name}</legend>
              <div className="grid sm:grid-cols-2">
                {group.labels.map(({ id }) => (
                  <Check
                    key={id}
                    checked={labels.includes(id)}
                    onChange={({ target }) =>
                      choose(target.checked ? [...labels, id] : labels.filter((each) => each !== id))
                    }
                  >
                    <LabelTag label={id} />
                  </Check>
                ))}
              </div>
            </fieldset>
          ))}
      </Section>
      <Section
        title="Cost"
        note="Prices and caps are optional. A run stops before any request that could pass a cap. Replies that were paid for before are free."
      >
        <div>
          <Check checked={batch} onChange={({ target }) => setBatch(target.checked)}>
            Ask through the Batch API
          </Check>
          <p className="text-muted text-xs">
            OpenAI charges half as much for a batch, and may take 24 hours over it. Enter the batch prices below.
          </p>
        </div>
        <CapFields cap={cap} onChange={setCap} />
        <div role="status">
          {hasTrial && (
            <p>
              <b className="font-medium">A trial of {TRIAL}:</b> about {spend(TRIAL)}.
            </p>
          )}
          <p>
            <b className="font-medium">All {count(estimate.conversations)}:</b> about {spend(estimate.conversations)}.
          </p>
          <p className="text-muted text-xs">
            A reasoning model writes many more tokens than this. A trial shows the real usage.
          </p>
        </div>
        <Destination settings={settings} />
        <div className="flex flex-wrap items-center gap-2">
          {hasTrial && (
            <ActionButton tone="primary" disabled={disabled} action={start({ limit: TRIAL })}>
              Try it on {TRIAL}
            </ActionButton>
          )}
          <ActionButton tone={hasTrial ? "plain" : "primary"} disabled={disabled} action={start({})}>
            Judge all {count(estimate.conversations)}
          </ActionButton>
        </div>
        <fieldset className="min-w-0 space-y-3 border-t pt-3">
          <legend className="pr-2 font-medium">Or let the judge teach the classifier</legend>
          <Field
            label="Conversations for the judge to read"
            hint="They are picked in rounds. The classifier learns from the judge's findings and from people's verdicts, which outrank them, and scores the rest for nothing."
            type="number"
            min={1}
            value={typed}
            onChange={({ target: { value } }) => {
              setTyped(value);
              if (isCount(value)) url.set({ teach: value });
            }}
          />
          <p role="status">
            {canTeach
              ? `If it reads the longest, that is about ${spend(teachingEstimate.conversations, teachingEstimate)}.`
              : `Give a whole number under ${count(estimate.conversations)}, or judge them all.`}
          </p>
          <ActionButton disabled={disabled || !canTeach} action={start({ teach: Number(typed) })}>
            Let the judge teach it
          </ActionButton>
        </fieldset>
      </Section>
    </div>
  );
}
