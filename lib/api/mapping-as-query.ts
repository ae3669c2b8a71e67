import type { Mapping } from "@/lib/import/mapping";

/** A mapping as an upload's parameters. The speakers go as JSON, since a name may hold a comma. */
export function mappingAsQuery(mapping: Mapping = {}) {
  return { ...mapping, speakers: mapping.speakers && JSON.stringify(mapping.speakers) };
}
