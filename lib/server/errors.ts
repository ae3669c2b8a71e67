import type { ErrorCode } from "@/lib/api/errors";
import { errorMessage } from "@/lib/error-message";

/** A refusal whose message is written for the user. Any other error is ours, and is only logged. */
export class ServiceError extends Error {
  override name = "ServiceError";

  constructor(
    readonly code: ErrorCode,
    message: string,
    /** Seconds after which the same request may succeed. */
    readonly retryAfter?: number,
  ) {
    super(message);
  }
}

/** By name, because the web app bundles this module more than once. */
export function isServiceError(error: unknown): error is ServiceError {
  return error instanceof Error && error.name === "ServiceError";
}

export function notFound(what: string): ServiceError {
  return new ServiceError("not_found", `This workspace has no such ${what}.`);
}

export const DISK_FULL = "The server's disk is full. Free some space there, and try again.";

/** PostgreSQL's class for it, or the system's own words, which reach us through several layers of wrapping. */
export function isDiskFull(error: unknown): boolean {
  if (/`53100`|ENOSPC|no space left on device/i.test(errorMessage(error))) return true;
  // better-auth keeps the cause in its error's body.
  const { cause, body } = Object(error) as { cause?: unknown; body?: { cause?: unknown } };
  return [cause, body?.cause].some((inner) => inner !== undefined && isDiskFull(inner));
}

/** A lost or refused connection, or PostgreSQL's classes for that, a deadlock, a replica, a shortage or a shutdown. */
const PASSING_FAULT =
  /\b(P1001|P1002|P1008|P1017|P2024|P2028|P2034|P2037|E(CONN\w+|PIPE|TIMEDOUT|HOSTUNREACH|NETUNREACH|NOTFOUND|NOENT|AI_AGAIN))\b|`((08|40|53|57)\w{3}|25006)`|can't reach database|closed the connection|connection (terminated|error|closed)|not queryable|database system is|terminating connection/i;

/** Whether the same request may well succeed in a moment. */
export function isDatabaseAway(error: unknown): boolean {
  const { code, cause } = Object(error) as { code?: unknown; cause?: unknown };
  return PASSING_FAULT.test(`${code} ${errorMessage(error)}`) || (cause !== undefined && isDatabaseAway(cause));
}

/** For pure code whose errors are about what was asked for. */
export function asInvalid<Value>(work: () => Value): Value {
  try {
    return work();
  } catch (error) {
    throw new ServiceError("invalid", errorMessage(error));
  }
}
