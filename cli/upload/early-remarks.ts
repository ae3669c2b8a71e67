import { Readable } from "node:stream";
import { mappingAsQuery } from "@/lib/api/mapping-as-query";
import { firstBytes } from "@/lib/import/files/excerpt";
import { PREVIEW_BYTES } from "@/lib/import/limits";
import type { Mapping } from "@/lib/import/mapping";
import type { Remark } from "@/lib/import/remark";
import type { Source } from "../files/sources";
import type { connect } from "./connect";

const MOST_FILES = 20;

/** What the server makes of the start of the first files, for a command that does not wait for their import. */
export async function earlyRemarks(
  api: ReturnType<typeof connect>,
  sources: Source[],
  mapping?: Mapping,
  mask?: boolean,
) {
  const found: Remark[] = [];
  for (const { name: filename, bytes } of sources.filter(({ isPipe }) => !isPipe).slice(0, MOST_FILES)) {
    const query = { ...mappingAsQuery(mapping), filename, ...(mask && { mask: "true" }) };
    const body = Readable.from([await firstBytes(bytes(), PREVIEW_BYTES)]);
    const { remarks } = await api("POST /api/v1/previews", { query, body });
    // The counts of what was masked would be those of the start alone.
    found.push(...remarks.filter(({ code }) => code !== "masked"));
  }
  return found;
}
