import { Check, CircleDashed, Plus, Scale, X } from "lucide-react";
import type { ReviewFilter, Verdict } from "@/lib/review/verdict";

const LOOKS = {
  unreviewed: { Icon: CircleDashed, colour: "text-muted" },
  confirmed: { Icon: Check, colour: "text-good" },
  rejected: { Icon: X, colour: "text-muted" },
  disputed: { Icon: Scale, colour: "text-danger" },
  added: { Icon: Plus, colour: "text-ink" },
};

export function StatusTag({ status, count }: { status: ReviewFilter; count?: string }) {
  const { Icon, colour } = LOOKS[status];
  return (
    <span className={`inline-flex items-center gap-1 whitespace-nowrap text-xs ${colour}`}>
      <Icon className="size-3.5" />
      {count} {status}
    </span>
  );
}

export function VerdictList({ verdicts }: { verdicts: Verdict[] }) {
  return (
    <ul className="text-muted text-xs leading-5 wrap-anywhere empty:hidden">
      {verdicts.map(({ reviewer, name, value, note, audit, decides }) => (
        <li key={`${reviewer} ${audit} ${decides}`}>
          {name} {decides ? "decided" : "said"} <b className="font-semibold text-ink">{value}</b>
          {audit && " in an audit"}
          {note && `: “${note}”`}
        </li>
      ))}
    </ul>
  );
}
