import { errorMessage } from "@/lib/error-message";

// The log may lie on the disk that is full. Unheard, a failed write would end the process.
process.stderr.on("error", () => {});

export function logError(event: string, error: unknown): void {
  const stack = error instanceof Error ? error.stack : undefined;
  const entry = { time: new Date(), level: "error", event, message: errorMessage(error), stack };
  process.stderr.write(`${JSON.stringify(entry)}\n`);
}
