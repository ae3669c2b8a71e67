"use client";

import { ActionButton } from "@/components/ui/action-button";
import { Notice } from "@/components/ui/notice";
import { ImportNotices } from "@/components/uploads/import-notices";
import { describeSkipped } from "@/components/uploads/skipped";
import { DEFAULT_CLASSIFIER, isFree } from "@/lib/classify/registry";
import { plural } from "@/lib/display";
import { datasetPath } from "@/lib/paths";
import type { DatasetDetail } from "@/lib/server/datasets/get";
import { useClassifyAgain } from "./use-classify-again";

/** Says what was not read or not classified, so that neither passes for clean. */
export function CoverageNotices({ dataset, canEdit }: { dataset: DatasetDetail; canEdit: boolean }) {
  const { id, imports, results, conversations, run, behind } = dataset;
  const classifyAgain = useClassifyAgain(id);
  const withGaps = imports.filter((file) => file.state === "done" && file.skipped > 0);
  const unclassified = conversations - results.classified - results.failed - results.pending;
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
      <ImportNotices datasetId={id} imports={imports} canEdit={canEdit} />
      {latest?.state === "done" && !latest.lastTurnAt && latest.added + latest.extended + latest.expired === 0 && (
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
      {behind > 0 && (
        <Notice action={again}>
          This run has not read the latest turns of {plural(behind, "conversation")}. The rates count only their earlier
          turns. {show("unclassified")}
        </Notice>
      )}
    </>
  );
}
