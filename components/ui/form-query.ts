import { z } from "zod";

export type FormQuery = Record<string, string | undefined>;

/** How each of a form's values is read from text. */
export type FormFields<Values> = { [Name in keyof Values]-?: z.ZodType<Values[Name]> };

export const commaList = z.string().transform((names) => names.split(",").filter(Boolean));

export function fromJson<Schema extends z.ZodType>(schema: Schema) {
  return z.preprocess((text) => {
    try {
      return JSON.parse(String(text));
    } catch {
      return undefined;
    }
  }, schema);
}

/** A value that makes no sense gives way to the usual one, so that an old link still opens. */
export function readQuery<Values extends object>(fields: FormFields<Values>, usual: Values, query: FormQuery): Values {
  const given = Object.entries<z.ZodType>(fields).flatMap(([name, field]) => {
    const value = query[name] === undefined ? undefined : field.safeParse(query[name]).data;
    return value === undefined ? [] : [[name, value]];
  });
  return { ...usual, ...Object.fromEntries(given) };
}

/** Only the values that differ from the usual ones. */
export function writeQuery<Values extends object>(values: Values, usual: Values): Record<string, string> {
  const changed = Object.entries(values).filter(
    ([name, value]) => value !== undefined && asText(value) !== asText(usual[name as keyof Values]),
  );
  return Object.fromEntries(changed.map(([name, value]) => [name, asText(value)]));
}

function asText(value: unknown): string {
  if (typeof value === "string") return value;
  return Array.isArray(value) && value.every((each) => typeof each === "string") ? value.join() : JSON.stringify(value);
}
