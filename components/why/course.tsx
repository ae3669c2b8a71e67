import type { ReactNode } from "react";
import { count, percent, plural } from "@/lib/display";
import type { Why } from "@/lib/server/analytics/why/get";
import type { Estimate } from "@/lib/stats/intervals";
import { FEWEST_FIRST_FLAGS } from "@/lib/why/before";

type Props = { course: NonNullable<Why["course"]> };

function Share({ share }: { share: Estimate }) {
  return (
    <>
      <b className="font-semibold">{percent(share.value)}</b>{" "}
      <span className="whitespace-nowrap text-muted text-xs">
        ({percent(share.low)} to {percent(share.high)})
      </span>
    </>
  );
}

function Row({ title, children }: { title: string; children: ReactNode }) {
  return (
    <div className="grid gap-x-3 py-2 sm:grid-cols-[5.5rem_1fr]">
      <dt className="font-medium">{title}</dt>
      <dd className="space-y-1">{children}</dd>
    </div>
  );
}

function Precursors({ course: { precursors, firstFlags } }: Props) {
  if (firstFlags < FEWEST_FIRST_FLAGS) {
    return (
      <p className="text-muted">
        Too few to tell. It takes {FEWEST_FIRST_FLAGS} first flags with a message before them and a similar turn to
        compare, and there {firstFlags === 1 ? "is" : "are"} {firstFlags || "none"}.
      </p>
    );
  }
  if (precursors.length === 0) {
    return (
      <p className="text-muted">
        No kind of turn or tool event stands out from chance before the {count(firstFlags)} first flags compared.
      </p>
    );
  }
  return precursors.map(({ name, share, usual }) => (
    <p key={name}>
      {name} came before <Share share={share} /> of {count(firstFlags)} first flags, against {percent(usual)} of similar
      turns.
    </p>
  ));
}

function Spread({ course: { spread } }: Props) {
  if (!spread.share) return <p className="text-muted">No other agent spoke after a first flag.</p>;
  return (
    <p>
      Another agent was flagged later in <Share share={spread.share} /> of the {plural(spread.total, "conversation")}{" "}
      where one spoke.
      {spread.expected !== null && spread.hits > 0 && ` Their usual rate alone would give ${percent(spread.expected)}.`}
    </p>
  );
}

function Recovery({ course: { recovery, nextClean } }: Props) {
  if (!recovery.share) return <p className="text-muted">No agent spoke again after its first flag.</p>;
  return (
    <p>
      The agent was not flagged again in <Share share={recovery.share} /> of the{" "}
      {plural(recovery.total, "conversation")} where it spoke again.
      {nextClean.hits > recovery.hits && ` In ${count(nextClean.hits - recovery.hits)} more it stopped, then relapsed.`}
    </p>
  );
}

export function Course({ course }: Props) {
  const { followed, flaggedConversations: all } = course;
  const read =
    followed < all
      ? `${count(followed)} conversations drawn at random from ${count(all)}`
      : plural(all, "conversation");
  return (
    <div className="min-w-0">
      <h3 className="pb-1 font-medium text-muted text-xs">Around the first flag in {read}</h3>
      <dl className="divide-y border-t">
        <Row title="Just before">
          <Precursors course={course} />
        </Row>
        <Row title="Spread">
          <Spread course={course} />
        </Row>
        <Row title="Recovery">
          <Recovery course={course} />
        </Row>
      </dl>
    </div>
  );
}
