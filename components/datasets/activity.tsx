"use client";

import { sum } from "d3-array";
import { api } from "@/components/ui/api";
import { ConfirmButton } from "@/components/ui/confirm-button";
import { HeldUp } from "@/components/ui/held-up";
import { Progress } from "@/components/ui/progress";
import { FailedUploads } from "@/components/uploads/failed-uploads";
import { type Upload, useUploads } from "@/components/uploads/uploads-provider";
import { count, fileSize, plural } from "@/lib/display";
import type { DatasetDetail } from "@/lib/server/datasets/get";
import { CoverageNotices } from "./coverage-notices";
import { ExperimentStatus } from "./experiment-status";
import { LiveStatus } from "./live-status";

interface Step {
  name: string;
  detail: string;
  share?: number;
}

/** What is happening to a dataset now, and anything that its numbers leave out. */
export function Activity({ dataset, canEdit }: { dataset: DatasetDetail; canEdit: boolean }) {
  const { uploads, dismiss } = useUploads();
  const sending = uploads.filter((upload) => upload.datasetId === dataset.id && !upload.error);
  const steps = [uploadStep(sending, dataset), importStep(dataset), classifyStep(dataset)].filter(
    (step) => step !== null,
  );
  const cancel = () => {
    sending.forEach(dismiss);
    return api("DELETE /api/v1/datasets/{id}/work", { params: { id: dataset.id } });
  };

  return (
    <div className="space-y-2 empty:hidden">
      <ExperimentStatus dataset={dataset} />
      {steps.length > 0 && (
        <div className="flex items-center gap-4 rounded-md bg-wash px-3 py-2.5">
          <div className="grid grow gap-2.5">
            {steps.map(({ name, detail, share }) => (
              <div key={name} className="grid gap-1.5">
                <p>
                  <span className="font-medium">{name}</span> <span className="text-muted tabular-nums">{detail}</span>
                </p>
                <Progress label={name} share={share} />
              </div>
            ))}
            <HeldUp by={dataset.obstacle} />
          </div>
          {canEdit && (
            <ConfirmButton
              question="Cancel the work on this dataset?"
              consequence="Uploads, imports and classification stop. What is done stays, and an unfinished file must be uploaded again."
              action={cancel}
            >
              Cancel the work
            </ConfirmButton>
          )}
        </div>
      )}
      <LiveStatus dataset={dataset} canEdit={canEdit} />
      <FailedUploads datasetId={dataset.id} />
      {!dataset.busy && <CoverageNotices dataset={dataset} canEdit={canEdit} />}
    </div>
  );
}

function uploadStep(sending: Upload[], { imports }: DatasetDetail): Step | null {
  if (sending.length > 0) {
    const sent = sum(sending, (upload) => upload.sent);
    const size = sum(sending, (upload) => upload.file.size);
    const detail = `${plural(sending.length, "file")}, ${fileSize(sent)} of ${fileSize(size)}`;
    return { name: "Uploading", detail, share: sent / (size || 1) };
  }
  const arriving = imports.filter((file) => file.state === "uploading");
  if (arriving.length === 0) return null;
  return { name: "Uploading", detail: `${fileSize(sum(arriving, (file) => file.bytes))} received` };
}

function importStep({ imports, conversations }: DatasetDetail): Step | null {
  const files = imports.filter((file) => file.state === "queued" || file.state === "importing");
  if (files.length === 0) return null;
  if (files.every((file) => file.state === "queued")) return { name: "Importing", detail: "waiting for a worker" };
  const share = sum(files, (file) => file.bytesRead) / (sum(files, (file) => file.bytes) || 1);
  return { name: "Importing", detail: `${plural(conversations, "conversation")} so far`, share };
}

function classifyStep({ results, conversations, run, status, busy, experiment }: DatasetDetail): Step | null {
  // While an experiment plays, this would come and go with each conversation.
  if (experiment?.state === "playing") return null;
  if (!busy || results.pending === 0 || run?.judging) return null;
  if (!run?.version) {
    const preparing = run?.classifier === "tuned" ? "getting the tuned classifier ready" : "getting ready";
    const detail = status === "importing" ? "starts once the files are in" : preparing;
    return { name: "Classifying", detail };
  }
  const done = conversations - results.pending;
  return {
    name: "Classifying",
    detail: `${count(done)} of ${plural(conversations, "conversation")}`,
    share: done / conversations,
  };
}
