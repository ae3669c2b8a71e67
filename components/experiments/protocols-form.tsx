"use client";

import { useRouter } from "next/navigation";
import { NoEndpoint } from "@/components/endpoints/seat-picker";
import { ActionButton } from "@/components/ui/action-button";
import { api } from "@/components/ui/api";
import { Field } from "@/components/ui/field";
import { RestoredNotice } from "@/components/ui/kept-in-tab";
import { Notice } from "@/components/ui/notice";
import { Section } from "@/components/ui/section";
import { useKeptForm } from "@/components/ui/use-kept-form";
import { useLoaded } from "@/components/ui/use-loaded";
import { count } from "@/lib/display";
import { MOST_REPEATS } from "@/lib/experiment/limits";
import type { OfferedScenario } from "@/lib/experiment/offer";
import { describePower } from "@/lib/experiment/power";
import { experimentPath } from "@/lib/paths";
import type { ListedEndpoint } from "@/lib/server/endpoints/list";
import { type Choices, choicesSchema, USUAL_CHOICES } from "./choices";
import { CostAndCap } from "./cost-and-cap";
import { capOf } from "./prices";
import { ProtocolFields } from "./protocol-fields";
import { ScenarioFields } from "./scenario-fields";
import { SeatFields } from "./seat-fields";
import { settle, wholeNumber } from "./settle";

const TYPING_MS = 250;

export function ProtocolsForm({ scenarios, endpoints }: { scenarios: OfferedScenario[]; endpoints: ListedEndpoint[] }) {
  const router = useRouter();
  const form = useKeptForm<Choices>({ name: "comparison", fields: choicesSchema.shape, usual: USUAL_CHOICES });
  const { values: choices, change } = form;
  const found =
    scenarios.find(({ id }) => id === choices.scenario) ?? scenarios.find(({ name }) => name === choices.scenario);
  const scenario = found ?? (scenarios[0] as OfferedScenario);
  const settled = settle(choices, scenario, endpoints);
  const { request, fault, teams, pricing, destinations } = settled;
  const canAsk = endpoints.length > 0 && !fault;
  const estimate = useLoaded(
    JSON.stringify([canAsk, request]),
    async () => (canAsk ? api("POST /api/v1/experiments/estimates", { body: request }) : undefined),
    TYPING_MS,
  );
  const size = estimate.value;
  const baseline = wholeNumber(choices.baseline, 1, 99);
  const typed = (name: "repeats" | "baseline" | "seed" | "name") => ({
    value: choices[name],
    onChange: ({ target }: { target: HTMLInputElement }) => change({ [name]: target.value }),
  });
  const start = async () => {
    const body = { ...request, cap: capOf(choices.cap, pricing), name: choices.name.trim() || undefined };
    const { id } = await api("POST /api/v1/experiments", { body });
    form.forget();
    router.push(experimentPath(id));
  };
  return (
    <div className="grid grid-cols-1 items-start gap-x-16 gap-y-8 lg:grid-cols-[3fr_2fr]">
      <div className="grid min-w-0 grid-cols-1 gap-8">
        {form.isRestored && <RestoredNotice onDiscard={form.discard} />}
        {endpoints.length === 0 && <NoEndpoint />}
        {!found && <Notice problem>This workspace has no scenario “{choices.scenario}”, so another is chosen.</Notice>}
        <ScenarioFields {...{ scenarios, scenario, choices, settled, change }} />
        <ProtocolFields
          offered={settled.offered}
          chosen={request.protocols}
          onChange={(protocols) => change({ protocols })}
        />
        {endpoints.length > 0 && <SeatFields agents={scenario.agents} {...{ endpoints, settled, change }} />}
      </div>
      <div className="grid min-w-0 grid-cols-1 gap-8">
        <Section title="What it could show" note="A repeat is one conversation for each protocol and model.">
          <div className="grid grid-cols-2 items-end gap-4">
            <Field label="Repeats" type="number" min={1} max={MOST_REPEATS} {...typed("repeats")} />
            <Field label="Assumed baseline rate, %" type="number" min={1} max={99} {...typed("baseline")} />
          </div>
          <p role="status">
            {baseline === undefined
              ? "Give the baseline's rate as a whole number from 1 to 99."
              : !fault &&
                describePower({ repeats: request.repeats, protocols: request.protocols.length, teams, baseline })}
          </p>
        </Section>
        <Section title="Cost">
          <CostAndCap
            estimate={size && { ...size, tokens: size }}
            loading={canAsk && estimate.loading}
            error={fault ?? (estimate.loading ? undefined : estimate.error)}
            pricing={pricing}
            typed={choices.cap}
            onChange={(cap) => change({ cap })}
          >
            {size &&
              size.retries > 0 &&
              ` It includes ${count(size.retries)} retries, as if the guard flagged every reply.`}
          </CostAndCap>
        </Section>
        <div className="grid gap-3">
          <div className="grid grid-cols-[1fr_6rem] items-end gap-4">
            <Field label="Name" required={false} maxLength={200} placeholder={settled.usualName} {...typed("name")} />
            <Field label="First seed" type="number" min={0} {...typed("seed")} />
          </div>
          {destinations.length > 0 && (
            <p className="text-muted text-xs wrap-anywhere">
              The scenario and its conversations are sent to {destinations.join(" and ")}.
            </p>
          )}
          <div data-commands="page" className="flex flex-wrap items-center gap-2">
            <ActionButton tone="primary" disabled={!canAsk || estimate.loading || !size} action={start}>
              Start the experiment
            </ActionButton>
          </div>
        </div>
      </div>
    </div>
  );
}
