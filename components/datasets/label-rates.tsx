import Link from "next/link";
import { LabelDefinition } from "@/components/labels/labels-provider";
import { Section } from "@/components/ui/section";
import type { ConversationQuery } from "@/lib/api/routes/conversations";
import { percent } from "@/lib/display";
import { findLabel } from "@/lib/labels/catalogue";
import { CORE_LABELS } from "@/lib/labels/core";
import { datasetPath, type Query } from "@/lib/paths";
import { hasReviews, NOT_A_CORRECTED_RATE } from "@/lib/review/verdict";
import type { DatasetRates } from "@/lib/server/analytics/overview/rates";
import { RateRow } from "./rate-row";
import { ratesNote } from "./rates-note";
import { ReviewCounts } from "./review-counts";

interface Props {
  datasetId: string;
  rates: DatasetRates;
  filter: ConversationQuery;
  /** The page's query, which its links keep. */
  address: Query;
  focus?: string;
  labelName: (id: string) => string;
}

export function LabelRates({ datasetId, rates, filter, address, focus, labelName }: Props) {
  const { classified } = rates;
  const pathTo = (changes: Query) => datasetPath(datasetId, { ...address, page: undefined, ...changes });
  const isListed = ({ label, reviewed }: DatasetRates["labels"][number]) =>
    label === focus || rates.charted.includes(label) || hasReviews(reviewed) || findLabel(label, CORE_LABELS);
  const unlisted = rates.labels.filter((each) => !isListed(each));
  const absent = unlisted.filter(({ flagged }) => flagged === 0);
  const rarer = unlisted.filter(({ flagged }) => flagged > 0).sort((a, b) => b.flagged - a.flagged);
  return (
    <Section title="Conversations flagged" note={ratesNote(classified, filter)}>
      <ul className="-mx-2">
        {rates.labels.filter(isListed).map(({ label, flagged, reviewed }) => (
          <li key={label}>
            <RateRow label={label} flagged={flagged} classified={classified} isInFocus={label === focus} />
            {hasReviews(reviewed) && (
              <div className="pl-7">
                <ReviewCounts
                  title="Turns reviewed:"
                  counts={reviewed}
                  pathTo={(status) => pathTo({ label, status })}
                />
              </div>
            )}
          </li>
        ))}
      </ul>
      <div className="text-muted text-xs leading-6">
        {rarer.length > 0 && (
          <p className="flex flex-wrap gap-x-3">
            Rarer:
            {rarer.map(({ label, flagged }) => (
              <Link key={label} href={pathTo({ label })} prefetch={false} scroll={false} className="link">
                {labelName(label)} {percent(flagged / classified)}
              </Link>
            ))}
          </p>
        )}
        {absent.length > 0 && <p>Not flagged: {absent.map(({ label }) => labelName(label)).join(", ")}.</p>}
        <ReviewCounts
          title="Flags of every label:"
          counts={{ ...rates.statuses, added: rates.added }}
          pathTo={(status) => pathTo({ label: undefined, status })}
        />
        {rates.labels.some(({ reviewed }) => hasReviews(reviewed)) && (
          <details>
            <summary className="hover:text-ink">Why reviews do not change these rates</summary>
            <p className="leading-normal">{NOT_A_CORRECTED_RATE}</p>
          </details>
        )}
        <details>
          <summary className="hover:text-ink">What the labels mean</summary>
          {rates.labels.map(({ label }) => (
            <p key={label} className="mt-1.5 leading-normal">
              <b className="font-medium text-ink">{labelName(label)}.</b> <LabelDefinition label={label} />
            </p>
          ))}
        </details>
      </div>
    </Section>
  );
}
