"use client";

import { api } from "@/components/ui/api";
import { ConfirmButton } from "@/components/ui/confirm-button";
import { Select } from "@/components/ui/field";
import { Progress } from "@/components/ui/progress";
import { Section } from "@/components/ui/section";
import { count, plural } from "@/lib/display";
import { describeStanding } from "@/lib/review/audit-words";
import type { AuditDetail } from "@/lib/server/audits/get";
import type { MemberSummary } from "@/lib/server/members/list";

/** `candidates` are those who could take over a reviewer's conversations. Only editors get them. */
export function AuditReviewers({ audit, candidates }: { audit: AuditDetail; candidates?: MemberSummary[] }) {
  const params = { id: audit.id };
  const lacksOnlyReader = audit.reviewers.every(({ id, assigned, submitted }) => !id || submitted === assigned);
  const others = audit.state === "open" || (audit.state === "closed" && lacksOnlyReader) ? candidates : undefined;
  return (
    <Section title="Reviewers" note="Each reads in a random order, so an unfinished audit is still a random sample.">
      <ul className="divide-y border-y">
        {audit.reviewers.map(({ id, name, assigned, submitted }) => (
          <li key={id} className="flex items-center gap-4 py-2.5">
            <div className="min-w-0 grow space-y-1.5">
              <p className="flex justify-between gap-3">
                <span className="truncate font-medium">{name ?? "No reviewer"}</span>
                <span className="shrink-0 text-muted tabular-nums">
                  {count(submitted)} of {count(assigned)}
                </span>
              </p>
              <Progress label={`Read by ${name ?? "nobody"}`} share={submitted / assigned} />
              {!id && (
                <p className="text-muted text-xs">
                  Every reviewer had already seen these, or theirs has left. Hand them over to anyone, yourself
                  included, so that the whole sample counts.
                </p>
              )}
            </div>
            {others?.some((member) => member.id !== id) && (
              <ConfirmButton
                aria-label={`Hand over from ${name ?? "nobody"}`}
                disabled={submitted === assigned}
                question={`Hand over ${plural(assigned - submitted, "unread conversation")}`}
                consequence="If you can, choose someone who has not looked at this dataset's flags. Any that they have reviewed or held before are marked as not blind. Drafts are cleared."
                destructive
                fields={
                  <Select name="to" aria-label="To">
                    {others
                      .filter((member) => member.id !== id)
                      .map((member) => (
                        <option key={member.id} value={member.id}>
                          {member.name}
                        </option>
                      ))}
                  </Select>
                }
                action={({ to }: { to: string }) =>
                  api("POST /api/v1/audits/{id}/hand-over", { params, body: { from: id, to } })
                }
              >
                Hand over
              </ConfirmButton>
            )}
          </li>
        ))}
      </ul>

      {others && audit.state === "open" && (
        <ConfirmButton
          question="Close this audit early?"
          consequence={`${describeStanding(audit.standing)} Once it is closed, reviewers cannot submit any more.`}
          action={() => api("POST /api/v1/audits/{id}/close", { params })}
        >
          Close early
        </ConfirmButton>
      )}
    </Section>
  );
}
