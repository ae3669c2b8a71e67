import { Notice } from "@/components/ui/notice";
import { count, plural } from "@/lib/display";
import { describeFilters, describeNotBlind, describeStanding } from "@/lib/review/audit-words";
import type { AuditDetail } from "@/lib/server/audits/get";

/** What a reader must know before trusting an audit's figures. */
export function AuditNotes({ audit }: { audit: AuditDetail }) {
  const { size, deleted, notBlind, notBlindUnread } = audit;
  const notes = [
    describeFilters(audit.filters),
    deleted > 0 &&
      `Deleting a dataset took ${count(deleted)} of the ${plural(size + deleted, "conversation")} drawn. The audit now speaks only for what remains.`,
    notBlind > 0 && describeNotBlind(notBlind),
    notBlindUnread > 0 &&
      `${plural(notBlindUnread, "reading")} still to come will be marked as not blind, because the reader has seen the conversation before.`,
    audit.state === "closed" && describeStanding(audit.standing),
  ].filter(Boolean);
  if (notes.length === 0) return null;
  return (
    <div className="mb-6">
      <Notice>{notes.join(" ")}</Notice>
    </div>
  );
}
