"use client";

import { useSearchParams } from "next/navigation";
import { periodIn } from "@/lib/transcript/period";
import { DateFilter } from "./date-filter";

/** Stands in for a form that could not be planned, so that dates which match nothing can be changed. */
export function OtherDates() {
  const period = periodIn(useSearchParams());
  if (!period.from && !period.to) return null;
  return (
    <div>
      <DateFilter period={period} />
    </div>
  );
}
