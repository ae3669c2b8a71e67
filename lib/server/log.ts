import { errorMessage } from "@/lib/error-message";
import { isDatabaseDown, isDiskFull } from "./errors";
import { noteOccurrence } from "./occurrences";

/** An outage is over once nothing has met it for this long. */
const OUTAGE_GAP_MS = 30_000;

// On globalThis, since the web app bundles this module more than once.
const shared = globalThis as { turnwiseOutageSeenAt?: number };

// The log may lie on the disk that is full. Unheard, a failed write would end the process.
process.stderr.on("error", () => {});

export function logError(event: string, error: unknown): void {
  if (isDatabaseDown(error)) {
    logOutage(error);
    return;
  }
  noteOccurrence("error", "other");
  // A full disk recurs every few seconds, and is no fault of the code.
  write(event, errorMessage(error), error instanceof Error && !isDiskFull(error) ? error.stack : undefined);
}

/** Every request and queue meets the same outage, so only the first is logged. */
function logOutage(error: unknown): void {
  noteOccurrence("error", "database_down");
  const isKnown = Date.now() - (shared.turnwiseOutageSeenAt ?? 0) < OUTAGE_GAP_MS;
  shared.turnwiseOutageSeenAt = Date.now();
  if (isKnown) return;
  const cause = errorMessage(error).replace(/\s*Invalid `.*` invocation:\s*/, "");
  write("the database is not answering", cause || String(Object(error).code));
}

function write(event: string, message: string, stack?: string): void {
  process.stderr.write(`${JSON.stringify({ time: new Date(), level: "error", event, message, stack })}\n`);
}
