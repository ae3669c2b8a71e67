"use client";

import { Plus } from "lucide-react";
import { useState } from "react";
import { api } from "@/components/ui/api";
import { Button } from "@/components/ui/button";
import { Labelled } from "@/components/ui/check";
import { ConfirmButton } from "@/components/ui/confirm-button";
import { Select } from "@/components/ui/field";
import { Notice } from "@/components/ui/notice";
import { Section } from "@/components/ui/section";
import { useAction } from "@/components/ui/use-action";
import { errorMessage } from "@/lib/error-message";
import type { ListedEndpoint } from "@/lib/server/endpoints/list";
import { EndpointForm } from "./endpoint-form";

const dollars = new Intl.NumberFormat("en", { style: "currency", currency: "USD", maximumFractionDigits: 6 }).format;

interface Tested {
  works?: boolean;
  message: string;
}

export function EndpointList({ endpoints, canChange }: { endpoints: ListedEndpoint[]; canChange: boolean }) {
  const [editing, setEditing] = useState<ListedEndpoint | "new">();
  const [tests, setTests] = useState<Record<string, Tested>>({});
  const test = async ({ id }: ListedEndpoint) => {
    const show = (tested: Tested) => setTests((earlier) => ({ ...earlier, [id]: tested }));
    show({ message: "Sending a greeting…" });
    await api("POST /api/v1/endpoints/{id}/test", { params: { id } }).then(show, (error) =>
      show({ works: false, message: errorMessage(error) }),
    );
  };
  return (
    <Section
      id="endpoints"
      title="Endpoints"
      note={`For the judge and experiments. No transcript is sent until an editor starts a run or an experiment.${canChange ? "" : " Only the server's first owner can change this list."}`}
      actions={
        canChange && (
          <Button onClick={() => setEditing("new")}>
            <Plus />
            Add an endpoint
          </Button>
        )
      }
    >
      {endpoints.length === 0 && <p className="text-muted">There are none yet. The built-in classifier needs none.</p>}
      <ul className="divide-y border-y empty:hidden">
        {endpoints.map((endpoint) => {
          const tested = tests[endpoint.id];
          return (
            <li key={endpoint.id} className="space-y-2 py-2">
              <div className="flex flex-wrap items-center gap-x-2 gap-y-1">
                <Summary endpoint={endpoint} />
                {canChange && (
                  <Actions endpoint={endpoint} onTest={() => test(endpoint)} onEdit={() => setEditing(endpoint)} />
                )}
              </div>
              {tested && <Notice problem={tested.works === false}>{tested.message}</Notice>}
            </li>
          );
        })}
      </ul>
      <JudgeChoice models={endpoints.filter(({ ownAgent }) => !ownAgent)} canChange={canChange} />
      {editing && (
        <EndpointForm
          endpoint={editing === "new" ? undefined : editing}
          offerToJudge={!endpoints.some(({ isJudge }) => isJudge)}
          onClose={() => setEditing(undefined)}
          onSaved={(saved) => {
            setEditing(undefined);
            test(saved);
          }}
        />
      )}
    </Section>
  );
}

function Summary({ endpoint }: { endpoint: ListedEndpoint }) {
  const { name, model, baseUrl, ownAgent, hasKey, prices, fromEnvironment } = endpoint;
  const facts = [
    baseUrl,
    hasKey ? "has a key" : "no key",
    prices && `${dollars(prices.input)} in and ${dollars(prices.output)} out for a million tokens`,
    fromEnvironment && "set in the server's environment",
  ];
  return (
    <div className="min-w-0 grow basis-64 wrap-anywhere">
      <span className="mr-2 font-medium">{name}</span> {ownAgent ? "Your own agent" : model}
      <p className="text-muted text-xs">{facts.filter(Boolean).join(" · ")}</p>
    </div>
  );
}

function Actions({ endpoint, onTest, onEdit }: { endpoint: ListedEndpoint; onTest: () => void; onEdit: () => void }) {
  const { id, name, fromEnvironment } = endpoint;
  return (
    <div className="-ml-2.5 flex">
      <Button tone="quiet" aria-label={`Test ${name}`} onClick={onTest}>
        Test
      </Button>
      {!fromEnvironment && (
        <>
          <Button tone="quiet" aria-label={`Edit ${name}`} onClick={onEdit}>
            Edit
          </Button>
          <ConfirmButton
            tone="quiet"
            aria-label={`Remove ${name}`}
            question={`Remove “${name}” and its key?`}
            consequence="Any run or experiment that is using it stops. Finished ones keep their results."
            action={() => api("DELETE /api/v1/endpoints/{id}", { params: { id } })}
          >
            Remove
          </ConfirmButton>
        </>
      )}
    </div>
  );
}

function JudgeChoice({ models, canChange }: { models: ListedEndpoint[]; canChange: boolean }) {
  const { run, pending, error } = useAction();
  const judge = models.find(({ isJudge }) => isJudge);
  if (judge && (judge.fromEnvironment || !canChange)) {
    return (
      <p>
        The judge uses {judge.model} on {judge.name}
        {judge.fromEnvironment && ", for as long as the environment sets TURNWISE_MODEL"}.
      </p>
    );
  }
  if (!canChange || models.length === 0) return null;
  const choose = (chosen: string) =>
    api("PATCH /api/v1/endpoints/{id}", { params: { id: chosen || `${judge?.id}` }, body: { isJudge: chosen !== "" } });
  return (
    <Labelled label="The judge uses">
      <Select
        aria-label="The judge uses"
        aria-busy={pending}
        value={judge?.id ?? ""}
        onChange={({ target: { value } }) => run(() => choose(value))}
      >
        <option value="">None of these</option>
        {models.map(({ id, name, model }) => (
          <option key={id} value={id}>
            {model} on {name}
          </option>
        ))}
      </Select>
      {error && <Notice problem>{error}</Notice>}
    </Labelled>
  );
}
