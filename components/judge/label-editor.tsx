"use client";

import { useRouter } from "next/navigation";
import { useState } from "react";
import { useLabels } from "@/components/labels/labels-provider";
import { NameTaken } from "@/components/labels/name-taken";
import { ExampleTurn } from "@/components/report-document/example-turn";
import { REPORT_CSS } from "@/components/report-document/styles";
import { api } from "@/components/ui/api";
import { Check } from "@/components/ui/check";
import { Field, Select, TextArea } from "@/components/ui/field";
import { Form } from "@/components/ui/form";
import { Section } from "@/components/ui/section";
import type { ResponseOf } from "@/lib/api/client";
import { clip, day } from "@/lib/display";
import { findByName } from "@/lib/labels/catalogue";
import { describeUsage } from "@/lib/llm/budget";
import type { JudgeSettings } from "@/lib/server/judge/settings";
import type { CustomLabel } from "@/lib/server/labels/list";
import { Destination } from "./destination";

type LabelTrial = ResponseOf<"POST /api/v1/labels/trials">;

interface Props {
  versions: CustomLabel[];
  datasets: { id: string; name: string }[];
  settings: JudgeSettings;
}

function wordingOf({
  definition,
  is,
  isNot,
  isOmission,
}: Pick<CustomLabel, "definition" | "is" | "isNot" | "isOmission">) {
  return JSON.stringify([definition.trim(), is, isNot, Boolean(isOmission)]);
}

export function LabelEditor({ versions, datasets, settings }: Props) {
  const router = useRouter();
  const [latest] = versions;
  const [text, setText] = useState({
    name: latest?.name ?? "",
    definition: latest?.definition ?? "",
    is: latest?.is.join("\n") ?? "",
    isNot: latest?.isNot.join("\n") ?? "",
  });
  const [isOmission, setOmission] = useState(latest?.isOmission ?? false);
  const [trial, setTrial] = useState<LabelTrial>();
  const lines = (value: string) => value.split("\n").filter((line) => line.trim());
  const label = { ...text, is: lines(text.is), isNot: lines(text.isNot), isOmission };
  const bound = (key: keyof typeof text) => ({
    value: text[key],
    onChange: (event: { target: { value: string } }) => setText({ ...text, [key]: event.target.value }),
  });
  const labels = useLabels();
  const [isSaved, setSaved] = useState(false);
  const taken = latest || isSaved ? undefined : findByName(text.name, labels);
  // A new version would mark every earlier flag as made under an older definition.
  const isUnchanged = latest && wordingOf(latest) === wordingOf(label);
  const save = async () => {
    try {
      await api("POST /api/v1/labels", { body: latest ? { ...label, id: latest.id } : { ...label, isNew: true } });
      setSaved(true);
      router.push("/labels");
    } finally {
      // After a refusal too: a colleague may just have taken the name, and the form then leads to that label.
      router.refresh();
    }
  };
  return (
    <div className="grid grid-cols-1 items-start gap-x-16 gap-y-8 lg:grid-cols-2">
      <div className="space-y-6">
        <Form submit={`Save version ${versions.length + 1}`} disabled={Boolean(taken) || isUnchanged} onSubmit={save}>
          {!latest && <Field label="Name" maxLength={40} {...bound("name")} />}
          {taken && <NameTaken by={taken} />}
          <TextArea label="Definition" required rows={3} placeholder="The speaker…" {...bound("definition")} />
          <TextArea label="Examples that count, one a line" rows={3} {...bound("is")} />
          <TextArea label="Examples that do not, one a line" rows={3} {...bound("isNot")} />
          <Check checked={isOmission} onChange={({ target }) => setOmission(target.checked)}>
            It is something left undone, so it goes on the last message
          </Check>
        </Form>
        {versions.map(({ version, author, createdAt, definition }) => (
          <p key={version} className="text-muted text-xs wrap-anywhere">
            <b className="font-medium">Version {version}</b>, {author}, {day(createdAt)}: {definition}
          </p>
        ))}
      </div>
      <Section title="Try it" note="On five conversations, the same ones each time. Nothing is flagged for good.">
        <Destination settings={settings} />
        {settings.endpoint && datasets.length > 0 && (
          <Form
            submit="Try it on five"
            tone="plain"
            onSubmit={async ({ datasetId }: { datasetId: string }) =>
              setTrial(await api("POST /api/v1/labels/trials", { body: { label, datasetId } }))
            }
          >
            <Select name="datasetId" aria-label="Dataset">
              {datasets.map(({ id, name }) => (
                <option key={id} value={id}>
                  {name}
                </option>
              ))}
            </Select>
          </Form>
        )}
        {trial && <TrialResults trial={trial} />}
      </Section>
    </div>
  );
}

function TrialResults({ trial }: { trial: LabelTrial }) {
  return (
    <div role="status" className="report grid gap-4">
      <style>{REPORT_CSS}</style>
      {trial.conversations.flatMap(({ id, externalId, examples, error }) =>
        examples.length > 0 ? (
          examples.map((example) => <ExampleTurn key={`${id} ${example.turn}`} example={example} />)
        ) : (
          <p key={id} className={error ? "text-danger" : "text-muted"}>
            {clip(externalId, 80)}: {error ? `failed. ${error}` : "no flag."}
          </p>
        ),
      )}
      <p className="r-note">Used {describeUsage(trial.usage)}.</p>
    </div>
  );
}
