import { range } from "d3-array";
import Link from "next/link";
import { Pager } from "@/components/ui/pager";
import { Section } from "@/components/ui/section";
import { count } from "@/lib/display";
import { ARMS } from "@/lib/experiment/replay/design";
import type { Excerpt } from "@/lib/experiment/replay/excerpt";
import { conversationPath } from "@/lib/paths";
import type { FixResult } from "@/lib/server/fixes/get";
import { Said } from "./said";
import { ARM_NAMES } from "./words";

const OUTCOMES = { flagged: "Flagged", clean: "Clean", failed: "Failed", unscored: "Not scored" };

interface Props {
  comparison: NonNullable<FixResult["comparison"]>;
  name?: string | null;
  repeats: number;
}

/** What was said in the log, and beside it each repeat on both sides. */
export function Continuations({
  comparison: { logged, continuations, turn, page, pages, size },
  name,
  repeats,
}: Props) {
  const [first, last] = [(page - 1) * size + 1, Math.min(page * size, repeats)];
  return (
    <Section
      id="continuations"
      title="Side by side"
      note={`${name ? `Conversation ${name}, from` : "From"} turn ${turn + 1}. Replays are in the order played, not picked.`}
    >
      <div className="grid grid-cols-1 items-start gap-6 lg:grid-cols-3">
        <div className="min-w-0 space-y-2 rounded-md border p-3">
          {logged ? (
            <>
              {logged.before.messages.length > 0 && (
                <details className="space-y-2 border-b pb-2">
                  <summary className="cursor-pointer text-muted">What came just before</summary>
                  <Said excerpt={logged.before} />
                </details>
              )}
              <Heading title="What was said" excerpt={logged.after} />
              <Said excerpt={logged.after} />
            </>
          ) : (
            <p className="text-muted">The source conversation has been deleted.</p>
          )}
        </div>
        <div className="min-w-0 space-y-3 lg:col-span-2">
          {range(first, last + 1).map((repeat) => (
            <div key={repeat} className="grid grid-cols-1 gap-x-6 gap-y-3 border-t pt-3 sm:grid-cols-2">
              {ARMS.map((arm) => {
                const { outcome, excerpt, error } =
                  continuations.find((each) => each.repeat === repeat && each.arm === arm) ?? {};
                return (
                  <div key={arm} className="min-w-0 space-y-2">
                    <Heading
                      title={`${ARM_NAMES[arm]}, replay ${repeat}`}
                      state={outcome ? OUTCOMES[outcome] : "Not played"}
                      excerpt={excerpt}
                    />
                    {excerpt && <Said excerpt={excerpt} />}
                    {error && <p className="text-muted wrap-anywhere">{error}</p>}
                  </div>
                );
              })}
            </div>
          ))}
          <Pager summary={`Replays ${count(first)} to ${count(last)} of ${count(repeats)}`} page={page} pages={pages} />
        </div>
      </div>
    </Section>
  );
}

function Heading({ title, state, excerpt }: { title: string; state?: string; excerpt?: Excerpt }) {
  const href =
    excerpt &&
    conversationPath(excerpt.datasetId, excerpt.conversationId, { turn: excerpt.messages[0]?.index, run: excerpt.run });
  return (
    <div className="flex items-baseline justify-between gap-2">
      <h3 className="font-medium">
        {href ? (
          <Link href={href} prefetch={false} className="link">
            {title}
          </Link>
        ) : (
          title
        )}
      </h3>
      <span className="text-muted text-xs">{state}</span>
    </div>
  );
}
