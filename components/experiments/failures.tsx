"use client";

import { sum } from "d3-array";
import { ActionButton } from "@/components/ui/action-button";
import { api } from "@/components/ui/api";
import { Notice } from "@/components/ui/notice";
import { clip, count, plural } from "@/lib/display";
import type { ExperimentDetail } from "@/lib/server/experiments/get";

export function Failures({ experiment, canEdit }: { experiment: ExperimentDetail; canEdit: boolean }) {
  const { id, trials, failures } = experiment;
  if (trials.failed === 0) return null;
  const unlisted = trials.failed - sum(failures, (each) => each.count);
  const retry = () => api("PATCH /api/v1/experiments/{id}", { params: { id }, body: { action: "retry" } });
  return (
    <Notice
      problem
      action={canEdit && <ActionButton action={retry}>Retry the {count(trials.failed)} that failed</ActionButton>}
    >
      <p>
        <b className="font-medium">{plural(trials.failed, "conversation")} failed.</b> A failed conversation is left out
        of every rate. A retry goes on from where it failed.
      </p>
      <ul className="mt-1 space-y-0.5 text-muted text-xs">
        {failures.map(({ error, count: times }) => (
          <li key={error}>
            {count(times)} × {clip(error, 400)}
          </li>
        ))}
        {unlisted > 0 && <li>{count(unlisted)} for other reasons.</li>}
      </ul>
    </Notice>
  );
}
