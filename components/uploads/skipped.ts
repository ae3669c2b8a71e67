import { sum } from "d3-array";
import { plural } from "@/lib/display";
import type { ImportSummary } from "@/lib/server/imports/list";

export const isArchive = (filename: string) => /\.zip$/i.test(filename);

/** In an archive, a whole file that is no log counts as one. */
export function describeSkipped(files: Pick<ImportSummary, "filename" | "skipped">[]): string {
  const total = sum(files, (file) => file.skipped);
  const hasArchive = files.some(({ filename, skipped }) => skipped > 0 && isArchive(filename));
  return plural(total, "line") + (hasArchive ? ` or file${total === 1 ? "" : "s"}` : "");
}
