import type { ImportSummary } from "@/lib/server/imports/list";

/** How many conversations were read from a file, whether or not the dataset already had them. */
export function countRead({ added, extended, duplicates, expired }: ImportSummary): number {
  return added + extended + duplicates + expired;
}
