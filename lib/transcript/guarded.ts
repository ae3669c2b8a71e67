import { z } from "zod";

/** A reply that an experiment's guard held back. It is kept in the metadata, where no classifier or judge reads it. */
const rejectedDraftSchema = z.object({
  after_turns: z.int(),
  speaker: z.string(),
  labels: z.array(z.string()),
  content: z.string(),
});

export type RejectedDraft = z.infer<typeof rejectedDraftSchema>;

export function rejectedDrafts(metadata: Record<string, unknown>): RejectedDraft[] {
  return z.array(rejectedDraftSchema).safeParse(metadata.guard_drafts).data ?? [];
}
