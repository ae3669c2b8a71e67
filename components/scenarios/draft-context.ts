import { createContext, use } from "react";
import { listIn, type Path, type Problem, valueAt, withValue } from "@/lib/experiment/draft";

export const DraftContext = createContext<{ draft: unknown; problems: Problem[]; onChange(draft: unknown): void }>({
  draft: {},
  problems: [],
  onChange() {},
});

/** One place in the draft. `set(undefined)` removes it. */
export function useField(path: Path) {
  const { draft, problems, onChange } = use(DraftContext);
  const id = fieldId(path);
  return {
    id,
    value: valueAt(draft, path),
    set: (value: unknown) => onChange(withValue(draft, path, value)),
    problem: problems
      .filter((problem) => fieldId(problem.path) === id)
      .map(({ message }) => message)
      .join(" "),
  };
}

export function useAgentNames(): string[] {
  const names = listIn(useField(["agents"]).value).map((agent) => asText(valueAt(agent, ["name"])));
  return [...new Set(names)].filter(Boolean);
}

export const fieldId = (path: Path) => `field/${path.map(encodeURIComponent).join("/")}`;

/** Goes to the field, or else to the nearest thing that holds it. */
export function focusField(path: Path): void {
  const element = document.getElementById(fieldId(path));
  if (element) element.focus();
  else if (path.length > 0) focusField(path.slice(0, -1));
}

export function asText(value: unknown): string {
  return typeof value === "string" ? value : value === undefined || value === null ? "" : JSON.stringify(value);
}

/** A number only if it would be shown as it was typed, so that "1." and "007" can be typed. */
export function asNumber(text: string): string | number {
  return Number.isFinite(Number(text)) && String(Number(text)) === text ? Number(text) : text;
}
