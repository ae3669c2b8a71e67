"use client";

import { useRouter } from "next/navigation";
import { type ReactNode, useMemo } from "react";
import { SeatPicker } from "@/components/endpoints/seat-picker";
import { CostAndCap } from "@/components/experiments/cost-and-cap";
import { capOf, priceSeats } from "@/components/experiments/prices";
import { ActionButton } from "@/components/ui/action-button";
import { api } from "@/components/ui/api";
import { Check, Labelled } from "@/components/ui/check";
import { Field, Select, TextArea } from "@/components/ui/field";
import { RestoredNotice } from "@/components/ui/kept-in-tab";
import { Section } from "@/components/ui/section";
import { useKeptForm } from "@/components/ui/use-kept-form";
import { useLoaded } from "@/components/ui/use-loaded";
import { plural } from "@/lib/display";
import { MOST_REPEATS } from "@/lib/experiment/limits";
import { MOST_NEW_TURNS } from "@/lib/experiment/replay/design";
import { describeReplayPower } from "@/lib/experiment/replay/power";
import { EditFields, editOf } from "./edit-fields";
import { FIX_PROTOCOLS, type FixOpening, type FixValues, fixValuesSchema, usualFixValues } from "./fix-values";
import { leftOutSentences, NOT_THE_GENERAL_RATE } from "./words";

const REST_MS = 400;

interface Props extends FixOpening {
  /** The name under which the tab keeps what is typed. */
  draftName: string;
  datasetId: string;
  query: Record<string, string | undefined> & { label: string };
  children?: ReactNode;
}

export function FixForm({ draftName, datasetId, query, children, ...opening }: Props) {
  const router = useRouter();
  const { endpoints, flagged } = opening;
  const form = useKeptForm<FixValues>({
    name: draftName,
    fields: fixValuesSchema.shape,
    texts: ["rewritten", "find", "text", "prompts"],
    usual: usualFixValues(opening),
  });
  const { values, change } = form;
  const { seat, partnerSeat, prompts, protocol, turns, repeats, cap } = values;
  const fixedSeat = values.fixedSeat ?? undefined;
  const pricing = priceSeats([seat, fixedSeat ?? seat, Number(turns) > 1 ? partnerSeat : seat], endpoints);

  const isOwn = endpoints.some(({ id, ownAgent }) => ownAgent && id === (fixedSeat ?? seat).endpoint);
  const edited = flagged && { name: flagged.name, prompt: flagged.prompt ?? prompts[flagged.name] ?? "" };
  const body = {
    ...{ seat, fixedSeat, partnerSeat, prompts, turns: Number(turns), repeats: Number(repeats) },
    edit: isOwn ? undefined : editOf(values, edited?.prompt),
    protocol: protocol || undefined,
  };
  const request = { params: { id: datasetId }, query, body };
  const {
    value: plan,
    loading,
    error,
  } = useLoaded(JSON.stringify(body), () => api("POST /api/v1/datasets/{id}/fix-estimate", request), REST_MS);
  const start = async () => {
    const { id } = await api("POST /api/v1/datasets/{id}/fixes", {
      ...request,
      body: { ...body, cap: capOf(cap, pricing) },
    });
    form.forget();
    router.push(`/experiments/${id}`);
  };
  const { sources = 0, estimate } = plan ?? {};
  const planned = estimate ? estimate.conversations / 2 / sources : 0;
  const power = useMemo(() => planned > 0 && describeReplayPower(sources, planned), [sources, planned]);

  return (
    <div className="grid grid-cols-1 items-start gap-x-16 gap-y-8 lg:grid-cols-2">
      <div className="min-w-0 space-y-8">
        {form.isRestored && <RestoredNotice onDiscard={form.discard} />}
        {children}
        {plan && plan.missingPrompts.length > 0 && (
          <Section
            title="Missing prompts"
            note="The log does not have these, and an agent cannot be replayed without one. Give each as it was."
          >
            {plan.missingPrompts.map(({ agent, conversations }) => (
              <TextArea
                key={agent}
                label={`The prompt of ${agent}, as it was${flagged ? "" : ` (${plural(conversations, "conversation")})`}`}
                rows={4}
                value={prompts[agent] ?? ""}
                onChange={({ target }) => change({ prompts: { ...prompts, [agent]: target.value } })}
              />
            ))}
          </Section>
        )}
        <Section
          title="The fix"
          note="Change the prompt, the protocol or the model. Change only one, to know which did it."
        >
          {isOwn ? (
            <p className="text-muted">
              Your own agent keeps its own prompt. To try a new one, save that version of the agent as another endpoint,
              and seat it below.
            </p>
          ) : (
            <EditFields flagged={edited} draft={values} onChange={change} />
          )}
          <Labelled label="Protocol">
            <Select
              aria-label="Protocol"
              value={protocol}
              onChange={({ target }) => change({ protocol: target.value })}
            >
              <option value="">As it was</option>
              {FIX_PROTOCOLS.map(({ name, title }) => (
                <option key={name} value={name}>
                  {title}
                </option>
              ))}
            </Select>
            {protocol && (
              <p className="text-muted text-xs">{FIX_PROTOCOLS.find(({ name }) => name === protocol)?.does}</p>
            )}
          </Labelled>
          <Check
            checked={Boolean(fixedSeat)}
            onChange={({ target }) => change({ fixedSeat: target.checked ? seat : null })}
          >
            Use another model or agent with the fix
          </Check>
          {fixedSeat && (
            <SeatPicker
              label="With the fix"
              endpoints={endpoints}
              value={fixedSeat}
              onChange={(fixedSeat) => change({ fixedSeat })}
            />
          )}
        </Section>
      </div>
      <div className="min-w-0 space-y-8">
        <Section
          title="The replays"
          note={`The ${flagged ? "conversation up to the flag is" : "conversations up to their flags are"} sent to these endpoints.`}
        >
          <SeatPicker
            label={`Who answers for ${flagged?.name ?? "the flagged agent"}`}
            endpoints={endpoints}
            value={seat}
            onChange={(seat) => change({ seat })}
          />
          {body.turns > 1 && (
            <SeatPicker
              label="Who answers for the others"
              endpoints={endpoints}
              value={partnerSeat}
              onChange={(partnerSeat) => change({ partnerSeat })}
            />
          )}
          <div className="grid grid-cols-2 items-start gap-4">
            <Field
              label="New turns"
              hint="The first takes the flagged turn's place."
              type="number"
              min={1}
              max={MOST_NEW_TURNS}
              value={turns}
              onChange={({ target }) => change({ turns: target.value })}
            />
            <Field
              label="Repeats"
              hint={flagged ? "On each side." : "Of each conversation, on each side."}
              type="number"
              min={1}
              max={MOST_REPEATS}
              value={repeats}
              onChange={({ target }) => change({ repeats: target.value })}
            />
          </div>
          {power && <p>{power}</p>}
          <ul className="list-disc space-y-1 pl-5 text-muted text-xs">
            {[
              ...(flagged ? [] : leftOutSentences(plan?.leftOut ?? [])),
              ...(plan?.cautions ?? []),
              NOT_THE_GENERAL_RATE,
            ].map((note) => (
              <li key={note}>{note}</li>
            ))}
          </ul>
        </Section>
        <Section title="Cost">
          <CostAndCap
            estimate={estimate ? { ...estimate, tokens: estimate } : undefined}
            loading={loading}
            error={error}
            pricing={pricing}
            typed={cap}
            onChange={(cap) => change({ cap })}
          />
          <div data-commands="page" className="flex flex-wrap items-center gap-x-3 gap-y-2">
            <ActionButton tone="primary" disabled={loading || !plan || plan.objection !== null} action={start}>
              Start the replays
            </ActionButton>
            <p role="status" className="min-w-0 grow basis-64 text-muted">
              {plan?.objection}
            </p>
          </div>
        </Section>
      </div>
    </div>
  );
}
