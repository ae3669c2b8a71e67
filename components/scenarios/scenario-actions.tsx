"use client";

import { useRouter } from "next/navigation";
import { ActionButton } from "@/components/ui/action-button";
import { api } from "@/components/ui/api";
import { ConfirmButton } from "@/components/ui/confirm-button";
import { scenarioPath } from "@/lib/paths";

export function RestoreButton({ id, ...body }: { id: string; version: number; basedOn: number }) {
  const router = useRouter();
  async function restore() {
    await api("POST /api/v1/scenarios/{id}/restore", { params: { id }, body });
    router.push(scenarioPath(id));
  }
  return <ActionButton action={restore}>Restore this version</ActionButton>;
}

export function DeleteScenario({ id, name }: { id: string; name: string }) {
  const router = useRouter();
  async function remove() {
    await api("DELETE /api/v1/scenarios/{id}", { params: { id } });
    router.replace("/scenarios");
  }
  return (
    <ConfirmButton
      question={`Delete ${name}?`}
      consequence="All its versions go with it. Experiments keep what they played, but cannot be run again."
      action={remove}
    >
      Delete
    </ConfirmButton>
  );
}
