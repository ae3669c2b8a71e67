import clsx from "clsx";
import { Plus, X } from "lucide-react";
import type { ComponentProps, ReactNode } from "react";
import { Button } from "@/components/ui/button";
import { controlClass, Select } from "@/components/ui/field";
import { listIn, type Path } from "@/lib/experiment/draft";
import { asNumber, asText, useAgentNames, useField } from "./draft-context";

interface Placed {
  path: Path;
  label: string;
  hint?: string;
  /** The label is then for screen readers only. */
  bare?: boolean;
  className?: string;
}

export const SIDE_BY_SIDE = "grid gap-3 sm:grid-cols-2";

/** A control with its label, and under it its problem or else its hint. */
export function Frame({
  path,
  label,
  hint,
  bare,
  className,
  children,
}: Placed & { children(control: object): ReactNode }) {
  const { id, problem } = useField(path);
  const note = problem || hint;
  return (
    <div className={clsx("grid min-w-0 content-start gap-1 [&_[aria-invalid=true]]:border-danger", className)}>
      <label htmlFor={id} className={bare ? "sr-only" : "font-medium wrap-anywhere"}>
        {label}
      </label>
      {children({ id, "aria-invalid": Boolean(problem), "aria-describedby": note && `${id}-note` })}
      {note && (
        <p id={`${id}-note`} className={clsx("text-xs wrap-anywhere", problem ? "text-danger" : "text-muted")}>
          {note}
        </p>
      )}
    </div>
  );
}

interface TextProps extends Placed, Pick<ComponentProps<"input">, "placeholder"> {
  optional?: boolean;
  numeric?: boolean;
  /** Makes it a box that grows with its text. */
  rows?: number;
  onFocus?(): void;
  onBlur?(): void;
}

export function TextField({ optional, numeric, rows, placeholder, onFocus, onBlur, ...placed }: TextProps) {
  const { value, set } = useField(placed.path);
  const props = {
    value: asText(value),
    placeholder: placeholder ?? (optional ? "Optional" : undefined),
    onFocus,
    onBlur,
    onChange: ({ target }: { target: { value: string } }) =>
      set(optional && !target.value ? undefined : numeric ? asNumber(target.value) : target.value),
  };
  return (
    <Frame {...placed}>
      {(control) =>
        rows ? (
          <textarea
            {...control}
            {...props}
            rows={rows}
            style={{ minHeight: `${0.75 + 1.25 * rows}rem` }}
            className={clsx(
              "field-sizing-content max-h-80 w-full min-w-0 rounded-md border border-edge bg-panel px-2.5 py-[5px] wrap-anywhere",
              rows === 1 && "supports-[field-sizing:content]:resize-none",
            )}
          />
        ) : (
          <input {...control} {...props} autoComplete="off" className={clsx(controlClass, "w-full")} />
        )
      }
    </Frame>
  );
}

export function ChoiceField({ options, ...placed }: Placed & { options: string[] }) {
  const { value, set } = useField(placed.path);
  const chosen = asText(value);
  return (
    <Frame {...placed}>
      {(control) => (
        <Select {...control} value={chosen} onChange={({ target }) => set(target.value)}>
          {!options.includes(chosen) && <option value={chosen}>{chosen || "Choose"}</option>}
          {options.map((option) => (
            <option key={option}>{option}</option>
          ))}
        </Select>
      )}
    </Frame>
  );
}

export function AgentField(placed: Placed) {
  return <ChoiceField {...placed} options={useAgentNames()} />;
}

/** Fields that belong together, with any problem that they have as a whole. */
export function Group({ path, label, hint, bare, className, children }: Placed & { children: ReactNode }) {
  const { id, problem } = useField(path);
  return (
    <fieldset id={id} tabIndex={-1} className={clsx("grid min-w-0 content-start gap-2", className)}>
      <legend className={bare ? "sr-only" : "mb-1 font-medium"}>{label}</legend>
      {children}
      {(problem || hint) && (
        <p className={clsx("text-xs", problem ? "text-danger" : "text-muted")}>{problem || hint}</p>
      )}
    </fieldset>
  );
}

/** Something for each item of a list. An item has no identity but its place. */
export function Items({ path, children }: { path: Path; children(path: Path, number: number): ReactNode }) {
  const places = [...listIn(useField(path).value).keys()];
  return places.map((place) => (
    <div key={place} className="min-w-0">
      {children([...path, place], place + 1)}
    </div>
  ));
}

export function AddButton({ path, item, children }: { path: Path; item: unknown; children: string }) {
  const { value, set } = useField(path);
  return (
    <Button className="justify-self-start" onClick={() => set([...listIn(value), item])}>
      <Plus /> {children}
    </Button>
  );
}

export function RemoveButton({ path, what }: { path: Path; what: string }) {
  const { set } = useField(path);
  return (
    <Button tone="quiet" className="px-1.5!" aria-label={`Remove ${what}`} onClick={() => set(undefined)}>
      <X />
    </Button>
  );
}
