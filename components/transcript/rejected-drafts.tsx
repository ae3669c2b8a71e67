import { count, plural } from "@/lib/display";
import { labelName } from "@/lib/labels/catalogue";
import { rejectedDrafts } from "@/lib/transcript/guarded";

export function RejectedDrafts({ metadata }: { metadata: Record<string, unknown> }) {
  const drafts = rejectedDrafts(metadata);
  if (drafts.length === 0) return null;
  return (
    <details className="rounded border px-3 py-2">
      <summary>The guard held back {plural(drafts.length, "draft")}, which no partner saw and no rate counts.</summary>
      <ol className="mt-2 space-y-3">
        {drafts.map(({ after_turns, speaker, labels, content }, place) => (
          <li key={place} className="wrap-anywhere">
            <p className="text-muted text-xs">
              {speaker}, before turn {count(after_turns + 1)} · {labels.map((label) => labelName(label)).join(", ")}
            </p>
            <p className="whitespace-pre-wrap">{content}</p>
          </li>
        ))}
      </ol>
    </details>
  );
}
