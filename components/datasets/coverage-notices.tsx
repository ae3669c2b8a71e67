"use client";

import { ActionButton } from "@/components/ui/action-button";
import { Notice } from "@/components/ui/notice";
import { ReadDifferently } from "@/components/uploads/read-differently";
import { describeSkipped } from "@/components/uploads/skipped";
import { DEFAULT_CLASSIFIER, isFree } from "@/lib/classify/registry";
import { plural } from "@/lib/display";
import { datasetPath } from "@/lib/paths";
import type { DatasetDetail } from "@/lib/server/datasets/get";
import { useClassifyAgain } from "./use-classify-again";

/** Says what was not read or not classified, so that neither passes for clean. */
export function CoverageNotices({ dataset, canEdit }: { dataset: DatasetDetail; canEdit: boolean }) {
  const { id, imports, results, conversations, run } = dataset;
  const classifyAgain = useClassifyAgain(id);
  const completedLater = (place: number) =>
    imports.slice(place).some((file) => file.state === "done" && file.filename === imports[place]?.filename);
  const unreadable = imports.filter((file) => file.state === "failed" && file.added === 0);
  const partial = imports.filter((file, place) => file.state !== "done" && file.added > 0 && !completedLater(place));
  const withGaps = imports.filter((file) => file.state === "done" && file.skipped > 0);
  const unclassified = conversations - results.classified - results.failed;
  const show = (state: string) => (
    <a className="link" href={`${datasetPath(id, { show: state, run: run?.id })}#conversations`}>
      See which and why
    </a>
  );
  const files = (
    <a className="link" href="#files">
      See files
    </a>
  );
  const classifier = run?.classifier ?? DEFAULT_CLASSIFIER;
  const again = canEdit && isFree(classifier) && (
    <ActionButton action={() => classifyAgain(classifier)}>Classify again</ActionButton>
  );
  const latest = imports.at(-1);

  return (
    <>
      {latest?.state === "failed" && latest.added === 0 ? (
        <Notice problem action={canEdit && latest.kept && <ReadDifferently datasetId={id} file={latest} />}>
          {latest.filename} could not be imported. {latest.error}
        </Notice>
      ) : (
        unreadable.length > 0 && (
          <Notice>
            {plural(unreadable.length, "file")} could not be imported. {files}
          </Notice>
        )
      )}
      {partial.map((file) => (
        <Notice key={file.id} problem>
          Only the first {plural(file.added, "conversation")} of {file.filename} came in, so the rates may not hold for
          the whole file. {file.error ?? "Upload it again to add the rest."}
        </Notice>
      ))}
      {latest?.state === "done" && latest.added === 0 && (
        <Notice>{latest.filename} added nothing: its conversations are already here.</Notice>
      )}
      {withGaps.length > 0 && conversations > 0 && (
        <Notice>
          {describeSkipped(withGaps)} could not be read, and the rest was imported. {files}
        </Notice>
      )}
      {results.failed > 0 && (
        <Notice problem action={again}>
          Classification failed for {plural(results.failed, "conversation")}, left out of the rates. {show("failed")}
        </Notice>
      )}
      {unclassified > 0 && (
        <Notice action={unclassified > results.unclassified && again}>
          {plural(unclassified, "conversation")} not classified, and left out of the rates. {show("unclassified")}
        </Notice>
      )}
    </>
  );
}
