import clsx from "clsx";
import { Plus, X } from "lucide-react";
import { useRef, useState } from "react";
import { Button } from "@/components/ui/button";
import { controlClass, Select } from "@/components/ui/field";
import { entriesOf, isRecord, listIn, type Path, withValue } from "@/lib/experiment/draft";
import { useField } from "./draft-context";
import { AddButton, Group, Items, RemoveButton, SIDE_BY_SIDE, TextField } from "./fields";

const KINDS = {
  list: { name: "One of a list", blank: [""] },
  range: { name: "A whole number", blank: { min: 1, max: 10 } },
  sets: { name: "One of a list, with fields", blank: [{ field: "" }] },
};
type Kind = keyof typeof KINDS;

const keysOf = (value: unknown) => (isRecord(value) ? Object.keys(value) : []);

function renamed(record: unknown, from: string, to: string): unknown {
  if (!isRecord(record)) return record;
  return Object.fromEntries(entriesOf(record).map(([key, value]) => [key === from ? to : key, value]));
}

function freeKey(wanted: string, taken: string[]): string {
  let key = wanted;
  for (let number = 2; taken.includes(key); number++) key = `${wanted}${number}`;
  return key;
}

export function ValueFields() {
  const { value: values, set } = useField(["values"]);
  const names = keysOf(values);
  return (
    <Group path={["values"]} label="Values" bare className="gap-3">
      {[...names.entries()].map(([place, name]) => (
        <OneValue key={place} name={name} taken={names} onRename={(to) => set(renamed(values, name, to))} />
      ))}
      <Button
        className="justify-self-start"
        onClick={() => set(withValue(values, [freeKey("value", names)], KINDS.list.blank))}
      >
        <Plus /> Add a value
      </Button>
    </Group>
  );
}

interface Named {
  name: string;
  taken: string[];
  onRename(to: string): void;
}

function OneValue(named: Named) {
  const path = ["values", named.name];
  const { value, set } = useField(path);
  const kind: Kind = isRecord(value) ? "range" : listIn(value).some(isRecord) ? "sets" : "list";
  // So that looking at another kind loses nothing.
  const putAside = useRef<Record<string, unknown>>({});
  return (
    <Group path={path} label={`Value ${named.name}`} bare className="rounded-md border p-3">
      <div className="flex items-start gap-1">
        <div className={`${SIDE_BY_SIDE} grow`}>
          <KeyInput label="Name of the value" {...named} />
          <Select
            aria-label="Kind of value"
            value={kind}
            onChange={({ target }) => {
              putAside.current[`${named.name} ${kind}`] = value;
              set(putAside.current[`${named.name} ${target.value}`] ?? KINDS[target.value as Kind].blank);
            }}
          >
            {Object.entries(KINDS).map(([id, { name }]) => (
              <option key={id} value={id}>
                {name}
              </option>
            ))}
          </Select>
        </div>
        <RemoveButton path={path} what={`value ${named.name}`} />
      </div>
      {kind === "range" && (
        <div className="grid grid-cols-2 gap-3 pr-8">
          <TextField path={[...path, "min"]} label="Least" numeric />
          <TextField path={[...path, "max"]} label="Most" numeric />
        </div>
      )}
      {kind === "list" && (
        <div className="grid gap-x-3 gap-y-2 sm:grid-cols-3">
          <Items path={path}>
            {(item, number) => (
              <div className="flex gap-1">
                <TextField path={item} label={`Choice ${number}`} bare numeric rows={1} className="grow" />
                <RemoveButton path={item} what={`choice ${number}`} />
              </div>
            )}
          </Items>
          <AddButton path={path} item="">
            Add a choice
          </AddButton>
        </div>
      )}
      {kind === "sets" && <ChoicesWithFields path={path} />}
    </Group>
  );
}

function ChoicesWithFields({ path }: { path: Path }) {
  const { value, set } = useField(path);
  const choices = listIn(value);
  const fields = [...new Set(choices.flatMap(keysOf))];
  const inEach = (field: string, inner: unknown) =>
    set(choices.map((choice) => (isRecord(choice) ? withValue(choice, [field], inner) : choice)));
  return (
    <>
      <p className="text-muted text-xs">
        Each choice has these fields. Use one as {`{${path.at(-1)}.${fields[0] ?? "field"}}`}.
      </p>
      <div className="grid grid-cols-2 gap-x-3 gap-y-2 sm:grid-cols-4">
        {[...fields.entries()].map(([place, field]) => (
          <div key={place} className="flex gap-1">
            <KeyInput
              label={`Name of field ${place + 1}`}
              name={field}
              taken={fields}
              onRename={(to) => set(choices.map((choice) => renamed(choice, field, to)))}
            />
            <Button
              tone="quiet"
              className="px-1.5!"
              aria-label={`Remove field ${field}`}
              onClick={() => inEach(field, undefined)}
            >
              <X />
            </Button>
          </div>
        ))}
        <Button className="justify-self-start" onClick={() => inEach(freeKey("field", fields), "")}>
          <Plus /> Add a field
        </Button>
      </div>
      <Items path={path}>
        {(item, number) => (
          <Group path={item} label={`Choice ${number}`} bare className="mt-1 border-t pt-1">
            <div className="flex items-center justify-between text-muted">
              <span aria-hidden="true">Choice {number}</span>
              <RemoveButton path={item} what={`choice ${number}`} />
            </div>
            <div className="grid grid-cols-2 gap-x-3 gap-y-2 sm:grid-cols-3">
              {fields.map((field) => (
                <TextField key={field} path={[...item, field]} label={field} numeric rows={1} />
              ))}
            </div>
          </Group>
        )}
      </Items>
      <AddButton path={path} item={Object.fromEntries(fields.map((field) => [field, ""]))}>
        Add a choice
      </AddButton>
    </>
  );
}

/** It changes the draft only with a name that can be used, since two of one name would become one. */
function KeyInput({ label, name, taken, onRename }: Named & { label: string }) {
  const [refused, setRefused] = useState<string>();
  const objection = (text: string) => {
    if (!/^[A-Za-z_]\w*$/.test(text)) return "Use letters, digits and _, and begin with a letter.";
    return text !== name && taken.includes(text) ? "That name is taken." : undefined;
  };
  return (
    <div className="grid min-w-0 grow content-start gap-1">
      <input
        aria-label={label}
        aria-invalid={refused !== undefined}
        value={refused ?? name}
        className={clsx(controlClass, "w-full font-mono text-xs aria-invalid:border-danger")}
        onBlur={() => setRefused(undefined)}
        onChange={({ target }) => {
          setRefused(objection(target.value) ? target.value : undefined);
          if (!objection(target.value)) onRename(target.value);
        }}
      />
      {refused !== undefined && (
        <p role="alert" className="text-danger text-xs">
          {objection(refused)}
        </p>
      )}
    </div>
  );
}
