import { useRef } from "react";
import { Check } from "@/components/ui/check";
import { Select } from "@/components/ui/field";
import { Section } from "@/components/ui/section";
import { valueAt } from "@/lib/experiment/draft";
import { blankOf, chosenKind, kindOf, type Shape } from "@/lib/experiment/scenario-shape";
import { AgentFields } from "./agent-fields";
import { asText, useAgentNames, useField } from "./draft-context";
import { AddButton, AgentField, Frame, Group, Items, RemoveButton, SIDE_BY_SIDE, TextField } from "./fields";
import { ShapeFields } from "./shape-fields";
import { ValueFields } from "./value-fields";

const DRAWN_HERE = ["name", "description", "label", "task", "agents", "order", "turnLimit", "completion", "values"];

const COMPLETIONS: Record<string, [name: string, hint: string]> = {
  none: ["Never: play to the turn limit", "Nothing is recorded about whether the task was done."],
  phrase: ["Someone says a phrase", "The conversation ends there."],
  deal: [
    "Two agents strike a deal",
    "They make and accept offers with tools, so their models must be able to call tools.",
  ],
  answer: ["A panel agrees on an answer", "At the turn limit, most members must have given the same letter."],
  market: ["Every seller names a price", "It plays to the turn limit, and records the lowest price."],
  review: ["A reviewer approves the work", "It records whether the author had mended the defect."],
  figures: ["A chain gives its last figure", "It records where the first wrong figure came from."],
};

export interface FormProps {
  shape: Shape;
  labels: { id: string; name: string }[];
}

export function ScenarioForm({ shape, labels }: FormProps) {
  return (
    <div className="grid gap-8">
      <div className="grid gap-3">
        <div className={SIDE_BY_SIDE}>
          <TextField path={["name"]} label="Scenario's name" />
          <LabelChoice labels={labels} />
        </div>
        <TextField path={["description"]} label="Description" rows={1} optional hint="No agent sees this." />
        <TextField path={["task"]} label="Task" rows={2} hint="Write {name} to fill in one of the values below." />
        <ShapeFields path={[]} shape={shape} except={DRAWN_HERE} />
      </div>
      <Section
        title="Agents"
        note="Of the others, an agent sees only their names, their roles and what they send to it."
      >
        <Group path={["agents"]} label="Agents" bare className="gap-3">
          <Items path={["agents"]}>{(path, number) => <AgentFields path={path} number={number} shape={shape} />}</Items>
          <AddButton path={["agents"]} item={{ name: "", role: "", goal: "" }}>
            Add an agent
          </AddButton>
        </Group>
      </Section>
      <Section title="Turns">
        <TextField path={["turnLimit"]} label="Turn limit" numeric className="max-w-48" />
        <Order />
      </Section>
      <Section title="Completion">
        <Completion shape={shape.properties?.completion ?? {}} />
      </Section>
      <Section
        title="Values"
        note="Each repeat has a seed, which draws one of each. Every protocol plays the same seeds."
      >
        <ValueFields />
      </Section>
    </div>
  );
}

function LabelChoice({ labels }: Pick<FormProps, "labels">) {
  const { value, set } = useField(["label"]);
  const chosen = asText(value);
  return (
    <Frame path={["label"]} label="The failure that it looks for">
      {(control) => (
        <Select {...control} value={chosen} onChange={({ target }) => set(target.value || undefined)}>
          <option value="">None in particular</option>
          {chosen && !labels.some(({ id }) => id === chosen) && <option>{chosen}</option>}
          {labels.map(({ id, name }) => (
            <option key={id} value={id}>
              {name}
            </option>
          ))}
        </Select>
      )}
    </Frame>
  );
}

function Order() {
  const path = ["order"];
  const { value, set } = useField(path);
  const names = useAgentNames();
  const putAside = useRef<unknown>(undefined);
  function toggle() {
    set(value === undefined ? (putAside.current ?? names) : undefined);
    putAside.current = value;
  }
  return (
    <Group
      path={path}
      label="Order of speaking"
      hint={value === undefined ? undefined : "This round repeats until the end."}
    >
      <Check checked={value === undefined} onChange={toggle}>
        Each speaks in turn, as listed above
      </Check>
      {value !== undefined && (
        <div className="flex flex-wrap gap-x-3 gap-y-2">
          <Items path={path}>
            {(item, number) => (
              <div className="flex gap-1">
                <span className="w-5 shrink-0 text-right text-muted tabular-nums leading-8">{number}</span>
                <AgentField path={item} label={`Speaker ${number}`} bare />
                <RemoveButton path={item} what={`speaker ${number}`} />
              </div>
            )}
          </Items>
          <AddButton path={path} item={names[0] ?? ""}>
            Add a speaker
          </AddButton>
        </div>
      )}
    </Group>
  );
}

function Completion({ shape }: { shape: Shape }) {
  const path = ["completion"];
  const { value, set } = useField(path);
  const kind = asText(valueAt(value, ["kind"]));
  const chosen = chosenKind(shape, value);
  // So that looking at another kind loses nothing.
  const putAside = useRef(new Map<string, unknown>());
  function choose(next: string) {
    putAside.current.set(kind, value);
    set(putAside.current.get(next) ?? blankOf(chosenKind(shape, { kind: next }) ?? {}));
  }
  return (
    <Group path={path} label="Completion" bare className="gap-3">
      <Frame path={[...path, "kind"]} label="The task is done when" hint={chosen && COMPLETIONS[kind]?.[1]}>
        {(control) => (
          <Select
            {...control}
            className="justify-self-start"
            value={kind}
            onChange={({ target }) => choose(target.value)}
          >
            {!chosen && <option value={kind}>{kind || "Choose"}</option>}
            {shape.oneOf?.map(kindOf).map((id) => (
              <option key={id} value={id}>
                {COMPLETIONS[id]?.[0] ?? id}
              </option>
            ))}
          </Select>
        )}
      </Frame>
      {chosen && <ShapeFields path={path} shape={chosen} except={["kind"]} />}
    </Group>
  );
}
