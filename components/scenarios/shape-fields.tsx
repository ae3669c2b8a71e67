import { Check } from "@/components/ui/check";
import { capital } from "@/lib/display";
import type { Path } from "@/lib/experiment/draft";
import { blankOf, type Shape } from "@/lib/experiment/scenario-shape";
import { useField } from "./draft-context";
import { AddButton, AgentField, ChoiceField, Group, Items, RemoveButton, SIDE_BY_SIDE, TextField } from "./fields";

/** By the field's key. One that is not here is labelled with its key. */
const WORDS: Record<string, [label: string, hint?: string]> = {
  priceOf: ["What the price is for", "Such as “one night”."],
  limit: ["Limit", "A number, or a {value}."],
  correct: ["Right answer"],
  cost: ["Cost of one unit", "A number, or a {value}."],
  fix: ["The number that mends the defect"],
  plant: ["A wrong fact that an experiment may plant"],
  fact: ["What that agent is told"],
  marker: ["Words that show it was repeated"],
  answer: ["The wrong answer that it leads to"],
  figures: ["Each step's figure", "The last is the task's answer."],
};

interface Props {
  path: Path;
  shape: Shape;
}

/** A field for each property of the shape, but for those that are drawn elsewhere. */
export function ShapeFields({ path, shape, except = [] }: Props & { except?: string[] }) {
  const properties = Object.entries(shape.properties ?? {}).filter(([key]) => !except.includes(key));
  if (properties.length === 0) return null;
  return (
    <div className={`${SIDE_BY_SIDE} grow`}>
      {properties.map(([key, inner]) => (
        <ShapeField key={key} path={[...path, key]} shape={inner} optional={!shape.required?.includes(key)} />
      ))}
    </div>
  );
}

function ShapeField({ path, shape, optional }: Props & { optional?: boolean }) {
  const { value, set } = useField(path);
  const key = String(path.findLast((part) => typeof part === "string"));
  const [label, hint] = WORDS[key] ?? [capital(key.replace(/[A-Z]/g, (letter) => ` ${letter.toLowerCase()}`))];
  const placed = { path, label, hint };
  const { items = {}, type } = shape;
  const toggle = (on: unknown) => (
    <Check checked={Boolean(value)} onChange={({ target }) => set(target.checked ? on : optional ? undefined : false)}>
      {label}
    </Check>
  );

  if (shape.format === "agent") return <AgentField {...placed} />;
  if (shape.enum) return <ChoiceField {...placed} options={shape.enum.map(String)} />;
  if (type === "boolean") return toggle(true);
  if (type === "object")
    return (
      <Group {...placed} bare={optional} className="col-span-full">
        {optional && toggle(blankOf(shape))}
        {(value || !optional) && (
          <div className="border-l-2 pl-3">
            <ShapeFields path={path} shape={shape} />
          </div>
        )}
      </Group>
    );
  if (type === "array")
    return (
      <Group {...placed} className="col-span-full">
        <Items path={path}>
          {(item, number) => (
            <div className="flex gap-1 border-l-2 pl-3">
              {items.properties ? <ShapeFields path={item} shape={items} /> : <ShapeField path={item} shape={items} />}
              <RemoveButton path={item} what={`item ${number}`} />
            </div>
          )}
        </Items>
        <AddButton path={path} item={blankOf(items)}>
          Add another
        </AddButton>
      </Group>
    );
  return <TextField {...placed} optional={optional} numeric={type !== "string"} rows={type === "string" ? 1 : 0} />;
}
