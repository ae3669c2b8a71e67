"use client";

import { useRouter } from "next/navigation";
import { useState } from "react";
import { useLabelName } from "@/components/labels/labels-provider";
import { ChangedTurns } from "@/components/tuned/changed-turns";
import { ActionButton } from "@/components/ui/action-button";
import { api } from "@/components/ui/api";
import { Dialog } from "@/components/ui/dialog";
import { useLoaded } from "@/components/ui/use-loaded";
import type { ResponseOf } from "@/lib/api/client";
import { count, plural } from "@/lib/display";
import { datasetPath } from "@/lib/paths";

const SLIDER_REST_MS = 200;

/** One label's threshold in a dataset's main run. */
export interface Threshold {
  datasetId: string;
  label: string;
  current: number;
  isSetByEditor: boolean;
}

interface Props {
  threshold: Threshold;
  /** Where the slider starts, if not at the current one. */
  first?: number;
  onClose: () => void;
}

export function ThresholdDialog({ threshold: { datasetId, label, current, isSetByEditor }, first, onClose }: Props) {
  const labelName = useLabelName();
  const router = useRouter();
  const [{ value, page }, setTried] = useState({ value: first ?? current, page: 1 });
  const params = { id: datasetId, label };
  const query = { value, page, show: value > current ? "gone" : "new" } as const;
  const loaded = useLoaded(
    JSON.stringify(query),
    () => api("GET /api/v1/datasets/{id}/thresholds/{label}", { params, query }),
    SLIDER_REST_MS,
  );
  const showRun = () => router.push(datasetPath(datasetId));
  const set = () => api("PUT /api/v1/datasets/{id}/thresholds/{label}", { params, body: { value } }).then(showRun);
  const reset = () => api("DELETE /api/v1/datasets/{id}/thresholds/{label}", { params }).then(showRun);

  return (
    <Dialog
      wide
      title={`Threshold for ${labelName(label).toLowerCase()}`}
      description={`A turn is flagged when its score reaches ${current.toFixed(2)}. Setting another threshold starts a new main run, and the earlier run stays.`}
      onClose={onClose}
    >
      <div className="space-y-3">
        <div className="flex items-center gap-3">
          <input
            type="range"
            aria-label="Threshold"
            min={0.01}
            max={1}
            step={0.01}
            value={value}
            className="h-6 min-w-0 grow accent-accent"
            onChange={(event) => setTried({ value: Number(event.target.value), page: 1 })}
          />
          <b className="font-semibold text-base tabular-nums">{value.toFixed(2)}</b>
        </div>
        <div className="flex flex-wrap items-center gap-2">
          <p role="status" className="min-h-10 grow basis-72 content-center tabular-nums">
            {loaded.loading ? "Counting…" : loaded.value && describePreview(loaded.value, value === current)}
          </p>
          {isSetByEditor && <ActionButton action={reset}>Use the classifier's own</ActionButton>}
          <ActionButton tone="primary" disabled={value === current} action={set}>
            Set threshold
          </ActionButton>
        </div>
        <ChangedTurns
          loaded={loaded}
          listing={query}
          hasSides={false}
          onList={(listing) => setTried({ value, page: listing.page })}
        />
      </div>
    </Dialog>
  );
}

function describePreview(
  { changes, reviewed }: ResponseOf<"GET /api/v1/datasets/{id}/thresholds/{label}">,
  isCurrent: boolean,
): string {
  const flagged = plural(changes.kept + changes.gone, "flag");
  if (isCurrent) return `The main run has ${flagged}. Move the slider to see what would change.`;
  if (changes.gone + changes.new === 0) return `Nothing would change: it would still have ${flagged}.`;
  const change =
    changes.gone > 0
      ? `${count(changes.gone)} of ${flagged} would go.`
      : `${plural(changes.new, "new flag")} would make ${count(changes.kept + changes.new)} in all.`;
  if (reviewed.confirmed + reviewed.rejected === 0) return change;
  return `${change} Of those, reviewers confirmed ${count(reviewed.confirmed)} and rejected ${count(reviewed.rejected)}.`;
}
