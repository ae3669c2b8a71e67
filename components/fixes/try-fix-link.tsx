"use client";

import { FlaskConical } from "lucide-react";
import { useSearchParams } from "next/navigation";
import { ButtonLink } from "@/components/ui/button";
import { fixPath } from "@/lib/paths";

interface Props {
  datasetId: string;
  conversationId: string;
  turn: number;
  label: string;
  /** Whether the command palette offers it, which it should for one flag only. */
  isCurrent?: boolean;
}

export function TryFixLink({ datasetId, conversationId, turn, label, isCurrent }: Props) {
  const run = useSearchParams().get("run");
  return (
    <span data-commands={isCurrent ? "page" : undefined} className="flex">
      <ButtonLink
        tone="quiet"
        className="h-6! text-xs"
        href={fixPath(datasetId, { conversation: conversationId, turn: turn + 1, label, run })}
      >
        <FlaskConical /> Try a fix
      </ButtonLink>
    </span>
  );
}
