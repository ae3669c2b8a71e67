import type { ReactNode } from "react";
import { LabelTag } from "@/components/labels/label-tag";
import { filedUnder, type Ruling, type VerdictValue } from "@/lib/review/verdict";
import { StatusTag, VerdictList } from "./status-tag";
import { VerdictButtons } from "./verdict-buttons";

export interface Judging {
  chosen?: VerdictValue;
  /** Choosing the same value again withdraws it. */
  onChoose: (value: VerdictValue | null) => void;
}

/** One label on one turn: where it stands, who said what, and the reader's own say. */
export function LabelVerdicts({
  label,
  flagged,
  ruling,
  judging,
  action,
}: {
  label: string;
  flagged: boolean;
  ruling?: Ruling;
  judging?: Judging;
  action?: ReactNode;
}) {
  const status = ruling?.status ?? "unreviewed";
  return (
    <div className="pl-5">
      <div className="flex flex-wrap items-center gap-1.5 text-xs">
        {!flagged && (
          <span className="-ml-5 flex gap-2">
            <b className="flex font-semibold">
              <LabelTag label={label} />
            </b>
            <span className="text-muted">Not flagged by the classifier</span>
          </span>
        )}
        <span className="mr-1.5 flex">
          <StatusTag status={filedUnder(status, flagged) ?? status} />
        </span>
        {judging && (
          <VerdictButtons
            chosen={judging.chosen}
            onChoose={(value) => judging.onChoose(value === judging.chosen ? null : value)}
          />
        )}
        {action}
      </div>
      <VerdictList verdicts={ruling?.verdicts ?? []} />
    </div>
  );
}
