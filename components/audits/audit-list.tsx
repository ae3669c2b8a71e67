import Link from "next/link";
import { LabelTag } from "@/components/labels/label-tag";
import { ButtonLink } from "@/components/ui/button";
import { count, day, plural } from "@/lib/display";
import type { AuditDetail } from "@/lib/server/audits/get";
import { AUDIT_STATES, auditTitle } from "./audit-title";

export function AuditList({ audits }: { audits: AuditDetail[] }) {
  return (
    <ul className="divide-y border-y">
      {audits.map((audit) => (
        <li key={audit.id} className="flex flex-wrap items-center gap-x-6 gap-y-2 py-3">
          <div className="min-w-0 grow">
            <Link href={`/audits/${audit.id}`} prefetch={false} className="font-medium wrap-anywhere hover:underline">
              {auditTitle(audit)}
            </Link>
            <p className="mt-1 flex flex-wrap gap-x-4 text-muted text-xs">
              {audit.labels.map((label) => (
                <LabelTag key={label} label={label} />
              ))}
            </p>
          </div>
          <p className="text-muted tabular-nums">
            {AUDIT_STATES[audit.state]} · {count(audit.submitted)} of {plural(audit.readings, "reading")} ·{" "}
            {audit.notBlind > 0 && `${count(audit.notBlind)} not blind · `}
            {audit.deleted > 0 && `${plural(audit.deleted, "conversation")} deleted · `}
            {day(audit.createdAt)}
          </p>
          <ReadButton audit={audit} />
        </li>
      ))}
    </ul>
  );
}

export function ReadButton({ audit: { id, mine } }: { audit: AuditDetail }) {
  if (mine === 0) return null;
  return (
    <ButtonLink tone="primary" href={`/audits/${id}/read`}>
      Read your {count(mine)}
    </ButtonLink>
  );
}
