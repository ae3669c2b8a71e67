"use client";

import { useRouter } from "next/navigation";
import { api } from "@/components/ui/api";
import { ButtonLink } from "@/components/ui/button";
import { ConfirmButton } from "@/components/ui/confirm-button";
import { datasetPath } from "@/lib/paths";
import type { ExperimentDetail } from "@/lib/server/experiments/get";

interface Props {
  experiment: ExperimentDetail;
  againPath?: string;
  canEdit: boolean;
}

export function ExperimentActions({ experiment: { id, name, datasetId, reportId, state }, againPath, canEdit }: Props) {
  const router = useRouter();
  const remove = () =>
    api("DELETE /api/v1/experiments/{id}", { params: { id } }).then(() => router.replace("/experiments"));
  return (
    <>
      {reportId && state === "done" && (
        <ButtonLink tone="primary" href={`/reports/${reportId}`}>
          Open the report
        </ButtonLink>
      )}
      <ButtonLink href={datasetPath(datasetId)}>See the conversations</ButtonLink>
      {canEdit && againPath && <ButtonLink href={againPath}>Run again with changes</ButtonLink>}
      {canEdit && (
        <ConfirmButton
          tone="quiet"
          question={`Delete ${name}?`}
          consequence="This stops the experiment, and deletes its dataset with all work on it. A saved report keeps its numbers and example turns. It cannot be undone."
          action={remove}
        >
          Delete
        </ConfirmButton>
      )}
    </>
  );
}
