"use client";

import { useState } from "react";
import { ActionButton } from "@/components/ui/action-button";
import { api } from "@/components/ui/api";
import { ConfirmButton } from "@/components/ui/confirm-button";
import { Field } from "@/components/ui/field";
import { Form } from "@/components/ui/form";
import { Notice } from "@/components/ui/notice";
import { Section } from "@/components/ui/section";
import type { BodyOf } from "@/lib/api/client";
import { OPENAI_URL } from "@/lib/llm/endpoint";
import type { JudgeSettings } from "@/lib/server/judge/settings";

export function JudgeSettingsForm({ settings: { endpoint, fromEnvironment } }: { settings: JudgeSettings }) {
  const [tested, setTested] = useState<{ works: boolean; message: string }>();
  const test = async () => setTested(await api("POST /api/v1/judge/test"));
  const save = (body: BodyOf<"PUT /api/v1/judge">) => {
    setTested(undefined);
    return api("PUT /api/v1/judge", { body }).then(test);
  };
  return (
    <Section
      id="judge"
      title="LLM judge"
      note="Any endpoint that speaks OpenAI's Chat Completions. No transcript is sent until an editor starts a run. The key is never shown again."
    >
      {fromEnvironment ? (
        <p>
          The server's environment sets it to {endpoint?.model} at {endpoint?.baseUrl}.
        </p>
      ) : (
        <Form key={JSON.stringify(endpoint)} submit="Save and test" tone="plain" onSubmit={save}>
          <Field
            label="Address"
            name="baseUrl"
            type="url"
            defaultValue={endpoint?.baseUrl ?? OPENAI_URL}
            hint="For Ollama, http://localhost:11434/v1."
          />
          <Field label="Model" name="model" defaultValue={endpoint?.model} />
          <Field
            label="API key"
            name="apiKey"
            type="password"
            autoComplete="off"
            required={false}
            hint={
              endpoint?.hasKey
                ? "One is saved. Leave this empty to keep it, unless the address changes."
                : "A local model needs none."
            }
          />
        </Form>
      )}
      {tested && <Notice problem={!tested.works}>{tested.message}</Notice>}
      {fromEnvironment && <ActionButton action={test}>Test the connection</ActionButton>}
      {endpoint && !fromEnvironment && (
        <ConfirmButton
          tone="quiet"
          question="Forget the endpoint and key?"
          consequence="No judge can run until an owner enters them again. Finished runs keep their results."
          action={() => api("DELETE /api/v1/judge").then(() => setTested(undefined))}
        >
          Forget the endpoint and key
        </ConfirmButton>
      )}
    </Section>
  );
}
