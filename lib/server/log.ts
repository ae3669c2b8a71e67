import { errorMessage } from "@/lib/error-message";

export function logError(event: string, error: unknown): void {
  const stack = error instanceof Error ? error.stack : undefined;
  const entry = { time: new Date(), level: "error", event, message: errorMessage(error), stack };
  process.stderr.write(`${JSON.stringify(entry)}\n`);
}
