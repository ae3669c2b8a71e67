"use client";

import { type Coverage, describeGaps } from "@/components/coverage/coverage";
import { NoResults } from "@/components/coverage/no-results";
import { Button, ButtonLink } from "@/components/ui/button";
import { Empty } from "@/components/ui/empty";
import { useKeys } from "@/components/ui/use-keys";
import type { TriageQuery } from "@/lib/api/routes/verdicts";
import { count, plural } from "@/lib/display";
import { ANY_CORE_LABEL, EVERY_LABEL } from "@/lib/labels/core";
import { datasetPath, teachPath, withQuery } from "@/lib/paths";
import { SaveStatus } from "./outbox-provider";
import { TriageFlag } from "./triage-flag";
import { useTriage } from "./use-triage";

interface Props {
  datasetId: string;
  query: TriageQuery;
  coverage: Coverage;
  canFix: boolean;
}

export function TriageView({ datasetId, query, coverage, canFix }: Props) {
  const triage = useTriage(datasetId, query);
  const { item, loading, error, done, total, undo, previous } = triage;
  useKeys(loading ? {} : { z: undo, k: previous, ArrowLeft: previous }, { repeat: false });

  if (item) return <TriageFlag key={item.conversationId} item={item} triage={triage} canFix={canFix} />;
  if (loading) return <Empty title="Loading flags…">{error && `${error} Trying again.`}</Empty>;
  if (total === 0)
    return (
      <NoResults datasetId={datasetId} run={query.run} coverage={coverage} title="No flags to triage">
        Choose another label, or start an audit to look for what the classifier missed.
      </NoResults>
    );
  const isCore = query.label === ANY_CORE_LABEL;
  const actions = (
    <>
      {undo && <Button onClick={undo}>Undo</Button>}
      {done < total && <Button onClick={() => location.reload()}>Go to the {count(total - done)} skipped</Button>}
      {isCore && (
        <ButtonLink href={withQuery(`${datasetPath(datasetId)}/triage`, { ...query, label: EVERY_LABEL })}>
          Go on to every label
        </ButtonLink>
      )}
      <ButtonLink href={teachPath(datasetId, isCore ? undefined : query.label)}>See what it has learned</ButtonLink>
      <ButtonLink tone="primary" href={`${datasetPath(datasetId)}/quality`}>
        See quality
      </ButtonLink>
    </>
  );
  return (
    <Empty title={`You have judged ${count(done)} of ${plural(total, "flag")}`} action={actions}>
      Triage shows how many flags are right, and the classifier can learn from it. Only an audit shows what was missed.{" "}
      {describeGaps(coverage)} <SaveStatus />
    </Empty>
  );
}
