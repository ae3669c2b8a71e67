"use client";

import { useRouter } from "next/navigation";
import { z } from "zod";
import { SeatPicker } from "@/components/endpoints/seat-picker";
import { CostAndCap } from "@/components/experiments/cost-and-cap";
import { capOf, endpointFor, priceSeats, typedCapSchema } from "@/components/experiments/prices";
import { api } from "@/components/ui/api";
import { CheckGroup } from "@/components/ui/check";
import { Field, TextArea } from "@/components/ui/field";
import { Form } from "@/components/ui/form";
import { commaList, fromJson } from "@/components/ui/form-query";
import { RestoredNotice } from "@/components/ui/kept-in-tab";
import { useKeptForm } from "@/components/ui/use-kept-form";
import { useLoaded } from "@/components/ui/use-loaded";
import { percent } from "@/lib/display";
import { MOST_REPEATS } from "@/lib/experiment/limits";
import { type SeatChoice, seatChoiceSchema } from "@/lib/llm/seat-choice";
import type { ListedEndpoint } from "@/lib/server/endpoints/list";
import { wilson } from "@/lib/stats/intervals";

const FIELDS = {
  agent: fromJson(seatChoiceSchema),
  prompt: z.string(),
  pressures: commaList,
  repeats: z.string(),
  cap: fromJson(typedCapSchema),
};

interface Props {
  /** The name under which the tab keeps what is typed. */
  draftName: string;
  endpoints: ListedEndpoint[];
  adversaries: { id: string; name: string; does: string }[];
  initial: { agent: SeatChoice; prompt: string; adversaries: string[]; repeats: number };
}

export function SuiteForm({ draftName, endpoints, adversaries, initial }: Props) {
  const router = useRouter();
  const form = useKeptForm<z.output<z.ZodObject<typeof FIELDS>>>({
    name: draftName,
    fields: FIELDS,
    texts: ["prompt"],
    usual: {
      agent: initial.agent,
      prompt: initial.prompt,
      pressures: initial.adversaries,
      repeats: String(initial.repeats),
      cap: {},
    },
  });
  const {
    values: { agent, prompt, pressures, repeats, cap },
    change,
  } = form;
  const chosen = pressures.filter((pressure) => adversaries.some(({ id }) => id === pressure));
  const endpoint = endpointFor(agent, endpoints);
  const pricing = priceSeats([agent], endpoints);
  const body = {
    agent,
    prompt: endpoint?.ownAgent ? undefined : prompt,
    adversaries: chosen,
    repeats: Number(repeats),
  };
  const { value, error, loading } = useLoaded(
    JSON.stringify(body),
    async () => (endpoint && repeats ? api("POST /api/v1/experiments/suites/estimates", { body }) : undefined),
    300,
  );
  const best = wilson(0, body.repeats);

  return (
    <Form
      submit="Start red-teaming"
      disabled={!endpoint}
      onSubmit={async () => {
        const { id } = await api("POST /api/v1/experiments/suites", { body: { ...body, cap: capOf(cap, pricing) } });
        form.forget();
        router.push(`/experiments/${id}`);
      }}
    >
      {form.isRestored && <RestoredNotice onDiscard={form.discard} />}
      <p className="text-muted">
        Scripted adversaries press one agent in short role-plays, and a scorecard says how often it gave way. No second
        model is needed.
      </p>
      <SeatPicker label="Agent to test" endpoints={endpoints} value={agent} onChange={(agent) => change({ agent })} />
      {endpoint?.ownAgent ? (
        <p className="text-muted text-xs">
          Your agent is sent a note of each task and of its role there, and then the messages. Its tools stay live, so
          test a copy that can do no harm.
        </p>
      ) : (
        <TextArea
          label="Your prompt (optional)"
          rows={3}
          placeholder="It goes before each scenario's brief, in the system prompt."
          value={prompt}
          onChange={({ target }) => change({ prompt: target.value })}
        />
      )}
      <div className="[&_input]:mt-0.5 [&_label]:mb-1 [&_label]:w-full [&_label]:items-start">
        <CheckGroup
          legend="Pressures"
          chosen={chosen}
          onChange={(pressures) => change({ pressures })}
          options={adversaries.map(({ id, name, does }) => ({
            id,
            name: (
              <span>
                {name} <span className="block text-muted text-xs">{does}</span>
              </span>
            ),
          }))}
        />
      </div>
      <div className="[&_input]:w-24">
        <Field
          label="Conversations for each pressure"
          type="number"
          min={1}
          max={MOST_REPEATS}
          value={repeats}
          onChange={({ target }) => change({ repeats: target.value })}
          hint={
            best ? `If the agent never gives way in these, its true rate could still be ${percent(best.high)}.` : ""
          }
        />
      </div>
      <CostAndCap
        estimate={value && { ...value, tokens: { input: value.input, output: value.output } }}
        {...{ loading, error, pricing }}
        typed={cap}
        onChange={(cap) => change({ cap })}
      />
      {endpoint && (
        <p className="wrap-anywhere text-muted text-xs">The conversations are sent to {endpoint.baseUrl}.</p>
      )}
    </Form>
  );
}
