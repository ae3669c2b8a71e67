"use client";

import { api } from "@/components/ui/api";
import { ConfirmButton } from "@/components/ui/confirm-button";
import { TextArea } from "@/components/ui/field";
import { Form } from "@/components/ui/form";
import { Section } from "@/components/ui/section";
import { day } from "@/lib/display";
import type { CommentSummary } from "@/lib/server/analytics/reports/comments";

export function Comments({
  reportId,
  comments,
  isOwner,
}: {
  reportId: string;
  comments: CommentSummary[];
  isOwner: boolean;
}) {
  const remove = (commentId: string) =>
    api("DELETE /api/v1/reports/{id}/comments/{commentId}", { params: { id: reportId, commentId } });
  return (
    <div className="mt-8 border-t pt-6 print:hidden *:max-w-2xl">
      <Section title="Comments" note="Only members see these.">
        {comments.map(({ id, author, createdAt, text, mine }) => (
          <article key={id}>
            <p className="flex items-center gap-2">
              <b className="font-medium">{author}</b>
              <span className="grow text-muted text-xs">{day(createdAt)}</span>
              {(mine || isOwner) && (
                <ConfirmButton
                  tone="quiet"
                  question="Delete this comment?"
                  consequence="This cannot be undone."
                  className="h-6! text-xs"
                  action={() => remove(id)}
                >
                  Delete
                </ConfirmButton>
              )}
            </p>
            <p className="whitespace-pre-line wrap-anywhere">{text}</p>
          </article>
        ))}
        <Form
          key={comments.filter(({ mine }) => mine).length}
          submit="Comment"
          tone="plain"
          onSubmit={(body: { text: string }) =>
            api("POST /api/v1/reports/{id}/comments", { params: { id: reportId }, body })
          }
        >
          <TextArea label="Your comment" name="text" required rows={2} maxLength={4000} />
        </Form>
      </Section>
    </div>
  );
}
