export const VERDICT_VALUES = ["yes", "no", "unsure"] as const;
export type VerdictValue = (typeof VERDICT_VALUES)[number];

export const STATUSES = ["unreviewed", "confirmed", "rejected", "disputed"] as const;
export type Status = (typeof STATUSES)[number];

/** A flag's status, or "added" for a confirmed label on a turn that the classifier did not flag. */
export const REVIEW_FILTERS = [...STATUSES, "added"] as const;
export type ReviewFilter = (typeof REVIEW_FILTERS)[number];

export const REVIEW_OUTCOMES = ["confirmed", "rejected", "added"] as const;
/** How many turns of one label came to each outcome. */
export type Reviewed = Record<(typeof REVIEW_OUTCOMES)[number], number>;

export const NOT_A_CORRECTED_RATE =
  "Confirmed, rejected and added count turns with verdicts, from triage or an audit. An added turn is one that the classifier missed. " +
  "They are not a corrected rate: in triage people choose what to read, and seldom read what was not flagged. Only an audit's random sample can correct a rate.";

export interface Verdict {
  /** The reviewer's email address. */
  reviewer: string;
  name: string;
  value: VerdictValue;
  note: string | null;
  audit: string | null;
  /** An editor's decision, which outranks the other verdicts. */
  decides: boolean;
}

/** Where one label on one turn stands, and the verdicts that count towards that, oldest first. */
export interface Ruling {
  turn: number;
  label: string;
  status: Status;
  verdicts: Verdict[];
}

export function turnLabelKey({ turn, label }: { turn: number; label: string }): string {
  return `${turn} ${label}`;
}

/** Where a label on a turn is filed. With no flag, it is filed only once it is confirmed. */
export function filedUnder(status: Status, isFlagged: boolean): ReviewFilter | undefined {
  if (isFlagged) return status;
  return status === "confirmed" ? "added" : undefined;
}

export function hasReviews(reviewed: Reviewed & { disputed?: number }): boolean {
  return Boolean(reviewed.disputed) || REVIEW_OUTCOMES.some((outcome) => reviewed[outcome] > 0);
}
