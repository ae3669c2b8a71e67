import type { ReactNode } from "react";
import { ButtonLink } from "@/components/ui/button";
import { Empty } from "@/components/ui/empty";
import { datasetPath } from "@/lib/paths";
import { type Coverage, describeGaps, whyNoResults } from "./coverage";

interface Props {
  datasetId: string;
  run?: string;
  coverage: Coverage;
  /** The title and the text for when the run has results, and they hold nothing to show. */
  title: string;
  children: ReactNode;
}

/** An empty state in which a failed or unfinished run cannot pass for a clean one. */
export function NoResults({ datasetId, run, coverage, title, children }: Props) {
  const cause = whyNoResults(coverage);
  const gaps = describeGaps(coverage);
  const toDataset = <ButtonLink href={datasetPath(datasetId, { run })}>Go to the dataset</ButtonLink>;
  if (cause) {
    return (
      <Empty title={cause} action={toDataset}>
        {gaps} With no results, nothing here counts as flagged or as clean.
      </Empty>
    );
  }
  return (
    <Empty title={gaps ? `${title} among those classified` : title} action={gaps && toDataset}>
      {gaps} {children}
    </Empty>
  );
}
