import Link from "next/link";
import { LabelIcon } from "@/components/labels/label-icon";
import type { ConversationQuery } from "@/lib/api/routes/conversations";
import { count, plural } from "@/lib/display";
import type { Finding, Findings } from "@/lib/findings/finding";
import { datasetPath, type Query } from "@/lib/paths";
import { Contrast, Onsets, RateBar } from "./pictures";

interface Props {
  datasetId: string;
  found: Findings;
  filter: ConversationQuery;
  /** The page's own query, which each link narrows. */
  address: Query;
  /** Whether reviewers have ruled on any of the flags. */
  isReviewed: boolean;
}

const ROW = "grid grid-cols-1 items-center gap-x-12 gap-y-2 sm:grid-cols-[minmax(0,1fr)_17rem]";

export function FindingList({ datasetId, found, filter, address, isReviewed }: Props) {
  const [answer, ...others] = found.findings;
  const linkTo = (finding: Finding) => {
    const isEmpty = (finding.kind === "rate" ? finding : finding.inside).flagged === 0;
    if (isEmpty && finding.kind === "rate") return null;
    const path = datasetPath(datasetId, { ...address, page: undefined, label: undefined, ...finding.filter });
    return (
      <Link
        href={`${path}#conversations`}
        prefetch={false}
        className="link whitespace-nowrap font-normal text-sm tracking-normal"
      >
        {isEmpty ? "See the conversations" : "See the turns"}
        <span className="sr-only">: {finding.sentence}</span>
      </Link>
    );
  };
  return (
    <section aria-labelledby="findings" className="wrap-anywhere">
      <h2 id="findings" className="sr-only">
        Findings
      </h2>
      {answer ? (
        <div className={`${ROW} pb-4`}>
          <div>
            <p className="text-pretty font-semibold text-xl tracking-tight sm:text-2xl">{answer.sentence}</p>
            <p className="mt-1.5 text-muted text-sm">
              {answer.kind === "rate" && `${count(answer.flagged)} of ${plural(answer.total, "conversation")}. `}
              {whatCounts(filter, isReviewed)} {linkTo(answer)}
            </p>
          </div>
          {answer.kind === "rate" && <Onsets finding={answer} />}
        </div>
      ) : (
        <p className={found.search === "no-flags" ? "font-semibold text-xl tracking-tight sm:text-2xl" : "text-muted"}>
          {found.remark}
        </p>
      )}
      {others.length > 0 && (
        <ol className="divide-y border-t">
          {others.map((finding) => (
            <li key={finding.sentence} className={`${ROW} py-2`}>
              <p className="flex gap-2">
                <LabelIcon label={finding.label} className="mt-[3px] shrink-0" />
                <span>
                  {finding.sentence} {linkTo(finding)}
                </span>
              </p>
              {finding.kind === "rate" ? <RateBar finding={finding} /> : <Contrast finding={finding} />}
            </li>
          ))}
        </ol>
      )}
      {answer && <Method found={found} />}
    </section>
  );
}

function whatCounts({ status, turn }: ConversationQuery, isReviewed: boolean): string {
  const at = turn ? ` at turn ${turn}` : "";
  if (status) return `Only ${status === "added" ? "labels that reviewers added" : `${status} flags`}${at} are counted.`;
  return isReviewed
    ? `These are the classifier's flags${at}, whatever reviewers made of them.`
    : `These are the classifier's flags${at}, which nobody has checked.`;
}

function Method({ found: { remark, read, classified, comparisons, scenarioKey } }: { found: Findings }) {
  return (
    <div className="border-t pt-2 text-muted">
      {remark && <p>{remark}</p>}
      <details className="text-xs">
        <summary className="leading-6 hover:text-ink">
          How this was measured
          {read < classified && ` (who, when and where come from a random ${count(read)} conversations)`}
        </summary>
        <p className="max-w-3xl">
          A rate only describes the flags. A sentence that compares two sides passed an exact test, with a 5% chance of
          any false one across {plural(comparisons, "comparison")} of labels by model, role, metadata, tool and outcome.{" "}
          {scenarioKey && `Conversations with the same “${scenarioKey}” were treated as repeats of one scenario. `}
          These are associations, and need not be causes.
        </p>
      </details>
    </div>
  );
}
