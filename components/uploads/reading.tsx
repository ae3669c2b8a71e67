import { useState } from "react";
import { count, plural } from "@/lib/display";
import type { ImportSummary } from "@/lib/server/imports/list";
import { describeMapping } from "./mapping-words";
import { Opening } from "./opening";
import { isWarning, Remarks } from "./remarks";

const STATE_WORDS = {
  uploading: "Uploading",
  queued: "Waiting",
  importing: "Importing",
  done: "",
  failed: "Failed",
  cancelled: "Cancelled",
};

export function tagsText(tags: Record<string, string>): string {
  return Object.entries(tags)
    .map((pair) => pair.join("="))
    .join(", ");
}

export function outcome({ state, format, added, turns, extended, duplicates, expired, tags }: ImportSummary): string {
  const conversations =
    extended > 0 ? `${plural(added, "new conversation")}, ${count(extended)} extended` : plural(added, "conversation");
  const parts = [
    STATE_WORDS[state],
    format,
    (added + extended > 0 || state === "done") && `${conversations}, ${plural(turns, "turn")}`,
    duplicates > 0 && `${count(duplicates)} already here`,
    expired > 0 && `${count(expired)} deleted as too old`,
    tagsText(tags),
  ];
  return parts.filter(Boolean).join(" · ");
}

interface Props {
  datasetId: string;
  file: ImportSummary;
  /** Where a notice beside it gives them. */
  withoutWarnings?: boolean;
  /** Loads the speakers and the first conversation only on request. */
  folded?: boolean;
}

/** How an import was read: by what choice, with what remarks, and with what result. */
export function Reading({ datasetId, file, withoutWarnings, folded }: Props) {
  const [unfolded, setUnfolded] = useState(false);
  const remarks = withoutWarnings ? file.remarks.filter((remark) => !isWarning(remark)) : file.remarks;
  const opening = <Opening datasetId={datasetId} file={file} />;
  return (
    <>
      {file.rereadError && (
        <p role="alert" className="text-danger wrap-anywhere">
          It could not be read in the new way, so nothing changed. {file.rereadError}
        </p>
      )}
      {file.mapping && (
        <p className="text-xs wrap-anywhere">
          <span className="text-muted">
            {file.remembered ? "Read as remembered for this shape:" : "Read as chosen:"}
          </span>{" "}
          {describeMapping(file.mapping)}
        </p>
      )}
      <Remarks remarks={remarks} filename={file.filename} />
      {file.added + file.extended > 0 && !folded && opening}
      {file.added + file.extended > 0 && folded && (
        <details onToggle={(event) => setUnfolded(event.currentTarget.open)}>
          <summary className="text-muted text-xs hover:text-ink">Speakers and first conversation</summary>
          {unfolded && opening}
        </details>
      )}
    </>
  );
}
