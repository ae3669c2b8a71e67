export function count(value: number): string {
  return value.toLocaleString("en-US");
}

export function plural(value: number, noun: string): string {
  return `${count(value)} ${noun}${value === 1 ? "" : "s"}`;
}

/** Never rounds something to nothing, or nearly all to all. */
export function percent(share: number, digits = 0): string {
  const step = 10 ** -digits;
  if (share > 0 && 100 * share < step / 2) return `<${step.toFixed(digits)}%`;
  if (share < 1 && 100 * share >= 100 - step / 2) return `>${(100 - step).toFixed(digits)}%`;
  return `${(100 * share).toFixed(digits)}%`;
}

const ALL = new Intl.ListFormat("en-GB");
const ANY = new Intl.ListFormat("en-GB", { type: "disjunction" });

/** "a, b and c" */
export const allOf = (items: string[]): string => ALL.format(items);
/** "a, b or c" */
export const anyOf = (items: string[]): string => ANY.format(items);

export function fileSize(bytes: number): string {
  const power = Math.min(3, Math.floor(Math.log(Math.max(1, bytes)) / Math.log(1024)));
  return `${Number((bytes / 1024 ** power).toFixed(power > 1 ? 1 : 0))} ${["B", "KB", "MB", "GB"][power]}`;
}

/** In UTC, so that the server and the browser write the same. */
export function day(date: Date | string): string {
  return new Date(date).toLocaleDateString("en-GB", {
    day: "numeric",
    month: "short",
    year: "numeric",
    timeZone: "UTC",
  });
}

export function dayAndTime(date: Date): string {
  return `${day(date)}, ${date.toISOString().slice(11, 16)} UTC`;
}

/** Only for what the server draws, since a browser's clock would say something else. */
export function ago(date: Date, now = Date.now()): string {
  const minutes = Math.floor((now - date.getTime()) / 60_000);
  const days = Math.floor(minutes / (24 * 60));
  if (minutes < 1) return "just now";
  if (minutes < 60) return `${plural(minutes, "minute")} ago`;
  if (days < 1) return `${plural(Math.floor(minutes / 60), "hour")} ago`;
  return days < 14 ? `${plural(days, "day")} ago` : `on ${day(date)}`;
}

export const capital = (text: string) => text.charAt(0).toUpperCase() + text.slice(1);

export function clip(text: string, length: number): string {
  return text.length > length ? `${text.slice(0, length - 1).toWellFormed()}…` : text;
}

/** A difference of shares in percentage points, with its sign. Near zero it keeps a decimal, so that the sign shows. */
export function points(difference: number): string {
  const size = Math.abs(100 * difference);
  if (size < 1e-9) return "0";
  return `${difference < 0 ? "−" : "+"}${size < 0.95 ? Math.max(0.1, size).toFixed(1) : size.toFixed(0)}`;
}
