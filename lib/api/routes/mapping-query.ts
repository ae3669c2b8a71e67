import { z } from "zod";
import { type Mapping, mappingSchema } from "@/lib/import/mapping";
import { storable } from "@/lib/storable";

const KEYS = mappingSchema.keyof().options;

const SPEAKERS_AS_TEXT = "Give them with commas between, or as a JSON array.";

/** A query parameter for each key of a mapping. */
export const mappingParameters = Object.fromEntries(
  KEYS.map((key) => {
    const { description = "" } = mappingSchema.shape[key];
    const parameter = z.string().optional();
    return [key, parameter.describe(key === "speakers" ? `${description} ${SPEAKERS_AS_TEXT}` : description)];
  }),
) as Record<keyof Mapping, z.ZodOptional<z.ZodString>>;

export const storableMapping = mappingSchema.strict().refine(
  (mapping) =>
    Object.values(mapping)
      .flat()
      .every((name) => name === undefined || name === storable(name)),
  "A name holds a character that cannot be stored.",
);

/** Undefined if the query says nothing about how to read the file. */
export function mappingInQuery(query: Partial<Record<keyof Mapping, string>>): Mapping | undefined {
  const given = KEYS.filter((key) => query[key]).map((key) => [key, query[key]]);
  if (given.length === 0) return undefined;
  const speakers = query.speakers ? { speakers: namesIn(query.speakers) } : {};
  return storableMapping.parse({ ...Object.fromEntries(given), ...speakers });
}

function namesIn(text: string): unknown {
  try {
    const names = JSON.parse(text);
    if (Array.isArray(names)) return names;
  } catch {
    // Then commas part the names.
  }
  return text
    .split(",")
    .map((name) => name.trim())
    .filter(Boolean);
}
