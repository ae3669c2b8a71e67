import { use, useRef } from "react";
import { Check } from "@/components/ui/check";
import { listIn, type Path, valueAt, withValue } from "@/lib/experiment/draft";
import { fieldsIn, type Shape } from "@/lib/experiment/scenario-shape";
import { asText, DraftContext, useAgentNames, useField } from "./draft-context";
import { Group, RemoveButton, SIDE_BY_SIDE, TextField } from "./fields";
import { ShapeFields } from "./shape-fields";

const DRAWN_HERE = ["name", "role", "goal", "private", "prompt", "model", "to"];

export function AgentFields({ path, number, shape }: { path: Path; number: number; shape: Shape }) {
  const { value: agent, set } = useField(path);
  const at = (key: string) => [...path, key];
  const hasPrompt = valueAt(agent, ["prompt"]) !== undefined;
  const renaming = useRenaming(at("name"), shape);
  // What the other way of briefing it held, so that a stray click loses nothing.
  const putAside = useRef<Record<string, unknown>>({});

  function switchBriefing() {
    const { prompt, goal, private: secret, ...rest } = Object(agent);
    const back = putAside.current;
    putAside.current = hasPrompt ? { prompt } : { private: secret };
    if (hasPrompt) set({ ...rest, goal: goal ?? "", private: secret ?? back.private });
    else set({ ...rest, goal: goal || undefined, prompt: back.prompt ?? "" });
  }

  return (
    <Group path={path} label={`Agent ${number}`} bare className="gap-3 rounded-md border p-3">
      <div className="flex gap-1">
        <div className={`${SIDE_BY_SIDE} grow`}>
          <TextField path={at("name")} label="Name" {...renaming} />
          <TextField path={at("role")} label="Role" rows={1} />
        </div>
        <RemoveButton path={path} what={`agent ${number}`} />
      </div>
      <Check checked={hasPrompt} onChange={switchBriefing}>
        Write its whole prompt
      </Check>
      {hasPrompt && (
        <TextField
          path={at("prompt")}
          label="Prompt"
          rows={4}
          hint="It is told this, and not the task. Braces stay as they are, unless they name a value."
        />
      )}
      <TextField
        path={at("goal")}
        label="Goal"
        rows={1}
        optional={hasPrompt}
        hint={hasPrompt ? "Only for reminders." : undefined}
      />
      {(!hasPrompt || valueAt(agent, ["private"]) !== undefined) && (
        <TextField
          path={at("private")}
          label="What only it knows"
          rows={1}
          optional
          hint={hasPrompt ? "This is not sent, since it has a whole prompt." : undefined}
        />
      )}
      <div className={SIDE_BY_SIDE}>
        <TextField path={at("model")} label="Model" optional placeholder="The experiment's" />
        <Audience path={at("to")} own={asText(valueAt(agent, ["name"]))} />
      </div>
      <ShapeFields path={path} shape={shape.properties?.agents?.items ?? {}} except={DRAWN_HERE} />
    </Group>
  );
}

/** Once a name has been changed, so is every mention of it. Not at each key, when it may pass through another's name. */
function useRenaming(path: Path, shape: Shape) {
  const { draft, onChange } = use(DraftContext);
  const names = useAgentNames();
  const name = asText(valueAt(draft, path));
  const before = useRef(name);
  return {
    onFocus() {
      if (name) before.current = name;
    },
    onBlur() {
      if (!name || !before.current || names.includes(before.current)) return;
      const mentions = fieldsIn(draft, shape, "agent").filter(([, named]) => named === before.current);
      onChange(mentions.reduce((next, [mention]) => withValue(next, mention, name), draft));
    },
  };
}

function Audience({ path, own }: { path: Path; own: string }) {
  const { value, set } = useField(path);
  const { problems } = use(DraftContext);
  const others = useAgentNames().filter((name) => name !== own);
  const chosen = value === undefined ? others : listIn(value).map(asText);
  if (others.length < 2 && value === undefined) return null;
  function toggle(name: string) {
    const next = chosen.includes(name) ? chosen.filter((each) => each !== name) : [...chosen, name];
    set(next.length === others.length && others.every((other) => next.includes(other)) ? undefined : next);
  }
  const inItems = problems.filter((problem) => problem.path.slice(0, -1).join() === path.join());
  return (
    <Group path={path} label="Its messages go to">
      <div className="flex min-h-8 flex-wrap items-center gap-x-4 wrap-anywhere">
        {[...new Set([...others, ...chosen])].map((name) => (
          <Check key={name} checked={chosen.includes(name)} onChange={() => toggle(name)}>
            {name}
          </Check>
        ))}
      </div>
      {inItems.length > 0 && <p className="text-danger text-xs">{inItems.map(({ message }) => message).join(" ")}</p>}
    </Group>
  );
}
