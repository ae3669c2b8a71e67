"use client";

import { useId, useState } from "react";
import { api } from "@/components/ui/api";
import { Check } from "@/components/ui/check";
import { Dialog } from "@/components/ui/dialog";
import { Field } from "@/components/ui/field";
import { Form } from "@/components/ui/form";
import { OPENAI_URL } from "@/lib/llm/endpoint";
import type { ListedEndpoint } from "@/lib/server/endpoints/list";
import { ModelInput } from "./model-input";

interface Props {
  /** The one to edit. */
  endpoint?: ListedEndpoint;
  /** Whether the judge has no endpoint yet. */
  offerToJudge: boolean;
  onSaved: (endpoint: ListedEndpoint) => void;
  onClose: () => void;
}

type Values = Record<"name" | "baseUrl" | "model" | "apiKey" | "input" | "output", string> & {
  isJudge?: string;
  forgetKey?: string;
};

function pricesOf({ input, output }: Values) {
  if (!input && !output) return null;
  if (!input || !output) throw new Error("Give both prices, or neither.");
  return { input: Number(input), output: Number(output) };
}

export function EndpointForm({ endpoint, offerToJudge, onSaved, onClose }: Props) {
  const [ownAgent, setOwnAgent] = useState(endpoint?.ownAgent ?? false);
  const save = async (values: Values) => {
    const body = {
      name: values.name,
      baseUrl: values.baseUrl,
      model: values.model || undefined,
      apiKey: values.apiKey || (values.forgetKey ? null : undefined),
      prices: pricesOf(values),
      isJudge: values.isJudge ? true : undefined,
    };
    onSaved(
      endpoint
        ? await api("PATCH /api/v1/endpoints/{id}", { params: { id: endpoint.id }, body })
        : await api("POST /api/v1/endpoints", { body: { ...body, ownAgent } }),
    );
  };
  return (
    <Dialog
      title={endpoint ? `Edit “${endpoint.name}”` : "Add an endpoint"}
      description={
        endpoint
          ? "A new address stops any run or experiment that is using the old one."
          : "Anything that speaks OpenAI's Chat Completions. Every editor can then use it."
      }
      onClose={onClose}
    >
      <Form submit="Save and test" onSubmit={save}>
        {!endpoint && (
          <fieldset className="flex flex-wrap gap-x-5">
            <legend className="sr-only">What answers there</legend>
            <Check type="radio" name="kind" checked={!ownAgent} onChange={() => setOwnAgent(false)}>
              Models
            </Check>
            <Check type="radio" name="kind" checked={ownAgent} onChange={() => setOwnAgent(true)}>
              My own agent, with its own prompt and tools
            </Check>
          </fieldset>
        )}
        <Field label="Name" name="name" defaultValue={endpoint?.name} autoComplete="off" />
        <Field
          key={String(ownAgent)}
          label="Address"
          name="baseUrl"
          type="url"
          defaultValue={endpoint?.baseUrl ?? (ownAgent ? "" : OPENAI_URL)}
          hint={ownAgent ? "The part before /chat/completions." : "For Ollama, http://localhost:11434/v1."}
        />
        <ModelField endpoint={endpoint} ownAgent={ownAgent} />
        <KeyField hasKey={endpoint?.hasKey} />
        <PriceFields prices={endpoint?.prices} />
        {offerToJudge && !endpoint && !ownAgent && (
          <Check name="isJudge" defaultChecked>
            Use it for the judge
          </Check>
        )}
      </Form>
    </Dialog>
  );
}

function ModelField({ endpoint, ownAgent }: { endpoint?: ListedEndpoint; ownAgent: boolean }) {
  const id = useId();
  return (
    <div className="grid gap-1">
      <label htmlFor={id} className="font-medium">
        {ownAgent ? "Model, if your agent asks for one" : "Default model"}
      </label>
      <ModelInput id={id} name="model" required={!ownAgent} endpointId={endpoint?.id} defaultValue={endpoint?.model} />
    </div>
  );
}

function KeyField({ hasKey }: { hasKey?: boolean }) {
  return (
    <div className="grid gap-1">
      <Field
        label="API key"
        name="apiKey"
        type="password"
        autoComplete="off"
        required={false}
        hint={
          hasKey
            ? "One is saved. Leave this empty to keep it, unless the address changes."
            : "It is sent only to this address, and never shown again. A local model needs none."
        }
      />
      {hasKey && <Check name="forgetKey">Forget the saved key</Check>}
    </div>
  );
}

function PriceFields({ prices }: Partial<Pick<ListedEndpoint, "prices">>) {
  const price = { type: "number", min: 0, step: "any", required: false };
  return (
    <div className="grid grid-cols-2 gap-x-4 gap-y-1">
      <Field label="Input price" name="input" defaultValue={prices?.input} {...price} />
      <Field label="Output price" name="output" defaultValue={prices?.output} {...price} />
      <p className="col-span-2 text-muted text-xs">Optional. In dollars for a million tokens of this model.</p>
    </div>
  );
}
