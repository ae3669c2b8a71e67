import Link from "next/link";
import { StatusTag } from "@/components/review/status-tag";
import { count } from "@/lib/display";
import { REVIEW_FILTERS, type ReviewFilter } from "@/lib/review/verdict";

interface Props {
  title: string;
  counts: Partial<Record<ReviewFilter, number>>;
  pathTo: (status: ReviewFilter) => string;
}

/** Counts of turns by where they stand in review. Each leads to its conversations. */
export function ReviewCounts({ title, counts, pathTo }: Props) {
  const shown = REVIEW_FILTERS.filter((status) => counts[status]);
  if (shown.length === 0) return null;
  return (
    <p className="flex flex-wrap items-center gap-x-4 text-muted text-xs">
      {title}
      {shown.map((status) => (
        <Link
          key={status}
          href={`${pathTo(status)}#conversations`}
          prefetch={false}
          className="flex h-6 hover:underline"
        >
          <StatusTag status={status} count={count(counts[status] ?? 0)} />
        </Link>
      ))}
    </p>
  );
}
