import { errorMessage } from "@/lib/error-message";
import { isDiskFull } from "./errors";

// The log may lie on the disk that is full. Unheard, a failed write would end the process.
process.stderr.on("error", () => {});

export function logError(event: string, error: unknown): void {
  // A full disk recurs every few seconds, and is no fault of the code.
  const stack = error instanceof Error && !isDiskFull(error) ? error.stack : undefined;
  const entry = { time: new Date(), level: "error", event, message: errorMessage(error), stack };
  process.stderr.write(`${JSON.stringify(entry)}\n`);
}
