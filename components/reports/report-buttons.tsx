"use client";

import { Pin, PinOff, RefreshCw } from "lucide-react";
import { useRouter, useSearchParams } from "next/navigation";
import { ActionButton } from "@/components/ui/action-button";
import { api } from "@/components/ui/api";
import { ConfirmButton } from "@/components/ui/confirm-button";
import { isFree } from "@/lib/classify/registry";
import type { Example } from "@/lib/report/example";
import { periodIn } from "@/lib/transcript/period";
/** One click, with the defaults. */
export function MakeReportButton({ datasetId }: { datasetId: string }) {
  const router = useRouter();
  const body = { datasetIds: [datasetId], filters: periodIn(useSearchParams()) };
  const make = async () => router.push(`/reports/${(await api("POST /api/v1/reports", { body })).id}`);
  return (
    <ActionButton tone="primary" action={make}>
      <span>
        <span className="max-sm:sr-only">Make a </span>
        <span className="max-sm:inline-block max-sm:first-letter:uppercase">report</span>
      </span>
    </ActionButton>
  );
}

interface Together {
  datasetIds: string[];
  classifier?: string;
  next?: string;
}

export function ScoreTogetherButton({ datasetIds, classifier, next }: Together) {
  const router = useRouter();
  const start = async () => {
    await api("POST /api/v1/runs", { body: { datasetIds, classifier: isFree(classifier) ? classifier : undefined } });
    if (next) router.push(next);
  };
  return (
    <ActionButton tone="primary" action={start}>
      Score them together
    </ActionButton>
  );
}

interface Pinning {
  reportId: string;
  version: number;
  example: Example;
}

export function PinButton({ reportId, version, example: { conversationId, turn, label, pinned } }: Pinning) {
  const toggle = () =>
    api("PUT /api/v1/reports/{id}/pins", {
      params: { id: reportId },
      body: { version, conversationId, turn, label, pinned: !pinned },
    });
  return (
    <ActionButton tone="quiet" className="h-6! text-xs" action={toggle}>
      {pinned ? <PinOff /> : <Pin />} {pinned ? "Unpin" : "Pin"}
    </ActionButton>
  );
}

export function RemoveExampleButton({ reportId, version, example: { conversationId, turn, label } }: Pinning) {
  const remove = () =>
    api("POST /api/v1/reports/{id}/removals", {
      params: { id: reportId },
      body: { version, conversationId, turn, label },
    });
  return (
    <ConfirmButton
      tone="quiet"
      className="h-6! text-xs"
      question="Remove this example?"
      consequence="It leaves this version of the report, and the links to it."
      action={remove}
    >
      Remove
    </ConfirmButton>
  );
}

export function RefreshButton({ id, tone }: { id: string; tone?: "primary" }) {
  const router = useRouter();
  const refresh = () =>
    api("POST /api/v1/reports/{id}/versions", { params: { id } }).then(() => router.push(`/reports/${id}`));
  return (
    <ActionButton tone={tone} title="Makes a new version from today's data and verdicts" action={refresh}>
      <RefreshCw /> Refresh
    </ActionButton>
  );
}
