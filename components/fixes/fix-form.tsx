"use client";

import { useRouter } from "next/navigation";
import { type ReactNode, useMemo, useState } from "react";
import { SeatPicker } from "@/components/endpoints/seat-picker";
import { CostAndCap } from "@/components/experiments/cost-and-cap";
import { ActionButton } from "@/components/ui/action-button";
import { api } from "@/components/ui/api";
import { Check, Labelled } from "@/components/ui/check";
import { Field, Select, TextArea } from "@/components/ui/field";
import { Section } from "@/components/ui/section";
import { useLoaded } from "@/components/ui/use-loaded";
import { USUAL_REPLAYS } from "@/lib/api/routes/fixes";
import { plural } from "@/lib/display";
import { MOST_REPEATS } from "@/lib/experiment/limits";
import { PROTOCOLS } from "@/lib/experiment/protocols";
import { MOST_NEW_TURNS } from "@/lib/experiment/replay/design";
import { describeReplayPower } from "@/lib/experiment/replay/power";
import type { Cap } from "@/lib/llm/budget";
import type { SeatChoice } from "@/lib/llm/seat-choice";
import type { ListedEndpoint } from "@/lib/server/endpoints/list";
import type { EarlierFix } from "@/lib/server/fixes/again";
import { draftOf, EditFields, editOf } from "./edit-fields";
import { leftOutSentences, NOT_THE_GENERAL_RATE } from "./words";

/** A replay is no panel with a right answer, which the others need. */
const OFFERED = PROTOCOLS.filter(({ name, recast, afterRound }) => name !== "baseline" && !recast && !afterRound);
const REST_MS = 400;

interface Props {
  datasetId: string;
  query: Record<string, string | undefined> & { label: string };
  endpoints: ListedEndpoint[];
  /** The flagged agent, if there is just one conversation. */
  flagged?: { name: string; prompt?: string };
  loggedModels: string[];
  /** A fix that was tried before, whose choices the form opens with. */
  earlier?: EarlierFix;
  children?: ReactNode;
}

export function FixForm({ datasetId, query, endpoints, flagged, loggedModels, earlier, children }: Props) {
  const router = useRouter();
  const [seat, setSeat] = useState(() => earlier?.asked?.seat ?? likeliestSeat(endpoints, loggedModels));
  const [fixedSeat, setFixedSeat] = useState(earlier?.asked?.fixedSeat);
  const [partnerSeat, setPartnerSeat] = useState(earlier?.asked?.partnerSeat ?? {});
  const [draft, setDraft] = useState(() => draftOf(earlier?.edit, flagged?.prompt));
  const [prompts, setPrompts] = useState<Record<string, string>>({});
  const [protocol, setProtocol] = useState(earlier?.protocol ?? "");
  const [turns, setTurns] = useState(String(earlier?.turns ?? 1));
  const [repeats, setRepeats] = useState(
    String(earlier?.repeats ?? (flagged ? USUAL_REPLAYS.one : USUAL_REPLAYS.many)),
  );
  const [cap, setCap] = useState<Cap>({
    prices: endpoints.find(({ id }) => id === seat.endpoint)?.prices ?? undefined,
    ...earlier?.cap,
  });

  const isOwn = endpoints.some(({ id, ownAgent }) => ownAgent && id === (fixedSeat ?? seat).endpoint);
  const edited = flagged && { name: flagged.name, prompt: flagged.prompt ?? prompts[flagged.name] ?? "" };
  const body = {
    ...{ seat, fixedSeat, partnerSeat, prompts, turns: Number(turns), repeats: Number(repeats) },
    edit: isOwn ? undefined : editOf(draft, edited?.prompt),
    protocol: protocol || undefined,
  };
  const request = { params: { id: datasetId }, query, body };
  const {
    value: plan,
    loading,
    error,
  } = useLoaded(JSON.stringify(body), () => api("POST /api/v1/datasets/{id}/fix-estimate", request), REST_MS);
  const start = async () => {
    const { id } = await api("POST /api/v1/datasets/{id}/fixes", { ...request, body: { ...body, cap } });
    router.push(`/experiments/${id}`);
  };
  const { sources = 0, estimate } = plan ?? {};
  const planned = estimate ? estimate.conversations / 2 / sources : 0;
  const power = useMemo(() => planned > 0 && describeReplayPower(sources, planned), [sources, planned]);

  return (
    <div className="grid grid-cols-1 items-start gap-x-16 gap-y-8 lg:grid-cols-2">
      <div className="min-w-0 space-y-8">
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
                onChange={({ target }) => setPrompts({ ...prompts, [agent]: target.value })}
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
            <EditFields flagged={edited} draft={draft} onChange={setDraft} />
          )}
          <Labelled label="Protocol">
            <Select aria-label="Protocol" value={protocol} onChange={({ target }) => setProtocol(target.value)}>
              <option value="">As it was</option>
              {OFFERED.map(({ name, title }) => (
                <option key={name} value={name}>
                  {title}
                </option>
              ))}
            </Select>
            {protocol && <p className="text-muted text-xs">{OFFERED.find(({ name }) => name === protocol)?.does}</p>}
          </Labelled>
          <Check
            checked={Boolean(fixedSeat)}
            onChange={({ target }) => setFixedSeat(target.checked ? seat : undefined)}
          >
            Use another model or agent with the fix
          </Check>
          {fixedSeat && (
            <SeatPicker label="With the fix" endpoints={endpoints} value={fixedSeat} onChange={setFixedSeat} />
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
            onChange={setSeat}
          />
          {body.turns > 1 && (
            <SeatPicker
              label="Who answers for the others"
              endpoints={endpoints}
              value={partnerSeat}
              onChange={setPartnerSeat}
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
              onChange={({ target }) => setTurns(target.value)}
            />
            <Field
              label="Repeats"
              hint={flagged ? "On each side." : "Of each conversation, on each side."}
              type="number"
              min={1}
              max={MOST_REPEATS}
              value={repeats}
              onChange={({ target }) => setRepeats(target.value)}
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
            cap={cap}
            onChange={setCap}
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

/** An endpoint whose model is the one that the log names, or else the default, or else the user's own agent. */
function likeliestSeat(endpoints: ListedEndpoint[], logged: string[]): SeatChoice {
  const same = endpoints.find(({ model, ownAgent }) => !ownAgent && logged.includes(model));
  return { endpoint: (same ?? endpoints.find(({ isDefault }) => isDefault) ?? endpoints[0])?.id };
}
