import Link from "next/link";
import { labelColour } from "@/components/labels/label-colour";
import { LabelTag } from "@/components/labels/label-tag";
import { LabelDefinition } from "@/components/labels/labels-provider";
import { Section } from "@/components/ui/section";
import { count, percent, plural } from "@/lib/display";
import { findLabel } from "@/lib/labels/catalogue";
import { CORE_LABELS } from "@/lib/labels/core";
import { conversationPath, datasetPath } from "@/lib/paths";
import { hasReviews, NOT_A_CORRECTED_RATE } from "@/lib/review/verdict";
import type { DatasetOverview } from "@/lib/server/analytics/overview/get";
import { wilson } from "@/lib/stats/intervals";
import { ReviewCounts } from "./review-counts";

export function LabelRates({
  datasetId,
  run,
  overview,
  labelName,
}: {
  datasetId: string;
  run?: string;
  overview: DatasetOverview;
  labelName: (id: string) => string;
}) {
  const { classified } = overview;
  const isListed = ({ label, reviewed }: DatasetOverview["labels"][number]) =>
    overview.charted.includes(label) || hasReviews(reviewed) || findLabel(label, CORE_LABELS);
  const unlisted = overview.labels.filter((each) => !isListed(each));
  const absent = unlisted.filter(({ flagged }) => flagged === 0).map(({ label }) => labelName(label));
  const rarer = unlisted.filter(({ flagged }) => flagged > 0).sort((a, b) => b.flagged - a.flagged);
  return (
    <Section
      title="Conversations flagged"
      note={`Of ${plural(classified, "classified conversation")}, with 95% intervals. These count the classifier's flags, unchecked.`}
    >
      <ul className="divide-y border-t">
        {overview.labels.filter(isListed).map(({ label, flagged, reviewed, examples }) => {
          const { value = 0, low = 0, high = 0 } = wilson(flagged, classified) ?? {};
          return (
            <li key={label} className="py-2">
              <Link
                href={`${datasetPath(datasetId, { label, run })}#conversations`}
                prefetch={false}
                className="group grid grid-cols-[minmax(0,12rem)_1fr_2.5rem] items-center gap-x-3 tabular-nums sm:grid-cols-[minmax(0,12rem)_1fr_2.5rem_minmax(9.5rem,auto)]"
              >
                <span className="flex font-medium *:whitespace-normal!">
                  <LabelTag label={label} />
                </span>
                <span className="relative h-2 rounded-xs bg-wash group-hover:bg-line">
                  <span
                    className="absolute inset-y-0 rounded-xs"
                    style={{ width: `${100 * value}%`, background: labelColour(label) }}
                  />
                  <span
                    className="absolute top-[3.5px] h-px bg-ink"
                    style={{ left: `${100 * low}%`, width: `${100 * (high - low)}%` }}
                  />
                </span>
                <span className="text-right font-semibold">{percent(value)}</span>
                <span className="col-span-full text-right text-muted text-xs sm:col-span-1">
                  {count(flagged)} of {count(classified)} · {percent(low)} to {percent(high)}
                </span>
              </Link>
              {hasReviews(reviewed) && (
                <div className="pl-5">
                  <ReviewCounts
                    title="Turns reviewed:"
                    counts={reviewed}
                    datasetId={datasetId}
                    run={run}
                    label={label}
                  />
                </div>
              )}
              <ul aria-label={`Examples of ${labelName(label)}`} className="mt-0.5 pl-5 empty:hidden">
                {examples.map(({ conversationId, turn, speaker, quote }) => (
                  <li key={conversationId}>
                    <Link
                      href={conversationPath(datasetId, conversationId, { turn, run })}
                      prefetch={false}
                      className="block truncate text-muted text-xs leading-6 hover:text-ink hover:underline"
                    >
                      <span className="font-medium">{speaker}:</span> “{quote}”
                    </Link>
                  </li>
                ))}
              </ul>
            </li>
          );
        })}
      </ul>
      {rarer.length > 0 && (
        <p className="flex flex-wrap gap-x-3 text-muted text-xs leading-6">
          Rarer, and not charted:
          {rarer.map(({ label, flagged }) => (
            <Link
              key={label}
              href={`${datasetPath(datasetId, { label, run })}#conversations`}
              prefetch={false}
              className="link"
            >
              {labelName(label)} {percent(flagged / classified)}
            </Link>
          ))}
        </p>
      )}
      {absent.length > 0 && <p className="text-muted text-xs">Never flagged: {absent.join(", ")}.</p>}
      <ReviewCounts
        title="Flags, turn by turn:"
        counts={{ ...overview.statuses, added: overview.added }}
        datasetId={datasetId}
        run={run}
      />
      {overview.labels.some(({ reviewed }) => hasReviews(reviewed)) && (
        <p className="text-muted text-xs">{NOT_A_CORRECTED_RATE}</p>
      )}
      <details className="text-xs">
        <summary className="text-muted leading-6 hover:text-ink">What the labels mean</summary>
        {overview.labels.map(({ label }) => (
          <p key={label} className="mt-1.5">
            <b className="font-medium">{labelName(label)}.</b>{" "}
            <span className="text-muted">
              <LabelDefinition label={label} />
            </span>
          </p>
        ))}
      </details>
    </Section>
  );
}
