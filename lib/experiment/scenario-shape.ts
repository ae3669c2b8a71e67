import { entriesOf, type Path, valueAt } from "./draft";

/** The part of JSON Schema that describes a scenario. The checks and the form both follow it, so a new field needs neither changed. */
export interface Shape {
  type?: string | string[];
  /** `agent` is an agent's name, and `amount` is a number or text that becomes one. */
  format?: string;
  const?: unknown;
  enum?: unknown[];
  properties?: Record<string, Shape>;
  required?: string[];
  items?: Shape;
  /** The kinds of completion. */
  oneOf?: Shape[];
}

export const kindOf = (shape: Shape): string => String(shape.properties?.kind?.const);

export function chosenKind(shape: Shape, value: unknown): Shape | undefined {
  return shape.oneOf?.find((each) => kindOf(each) === valueAt(value, ["kind"]));
}

/** Where the draft has a value of that format. */
export function fieldsIn(draft: unknown, shape: Shape, format: string, path: Path = []): [Path, unknown][] {
  if (shape.format === format) return [[path, draft]];
  const { items, properties } = chosenKind(shape, draft) ?? shape;
  return entriesOf(draft).flatMap(([key, inner]) => {
    const innerShape = typeof key === "number" ? items : properties?.[key];
    return innerShape ? fieldsIn(inner, innerShape, format, [...path, key]) : [];
  });
}

/** What a form begins with: every required field, empty. */
export function blankOf({ type, required = [], properties = {}, items = {}, ...shape }: Shape): unknown {
  if (type === "array") return [blankOf(items)];
  if (type === "object") return Object.fromEntries(required.map((key) => [key, blankOf(properties[key] ?? {})]));
  return shape.const ?? shape.enum?.[0] ?? (type === "boolean" ? false : "");
}
