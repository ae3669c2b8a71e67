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

/** The driver's words and PostgreSQL's classes for a connection that is refused or lost, as opposed to a query that failed. */
const NO_CONNECTION =
  /\b(P1001|P1002|P1017)\b|`(08\w{3}|57P0[123])`|can't reach database|server has closed the connection|connection terminated|not queryable|database system is|terminating connection/i;

export function isDatabaseDown(error: unknown): boolean {
  const { name, code, cause, body } = Object(error) as Partial<NodeJS.ErrnoException> & { body?: { cause?: unknown } };
  if (NO_CONNECTION.test(`${code} ${errorMessage(error)}`)) return true;
  // A socket's own code could as well be a file's or an LLM endpoint's, unless Prisma reports it.
  if (`${name}`.startsWith("PrismaClient") && /^E[A-Z_]+$/.test(`${code}`) && code !== "ENOSPC") return true;
  return failedToConnect(error) || [cause, body?.cause].some((inner) => inner !== undefined && isDatabaseDown(inner));
}

/** At the start of a transaction Prisma passes on the socket's error as it is. */
function failedToConnect(error: unknown): boolean {
  const { syscall, address, port, stack } = Object(error) as NodeJS.ErrnoException & {
    address?: string;
    port?: number;
  };
  if (syscall && stack?.includes(".startTransaction ")) return true;
  const databasePort = Number(URL.parse(process.env.DATABASE_URL ?? "")?.port || 5432);
  return syscall === "connect" && (port === databasePort || `${address}`.includes(".s.PGSQL."));
}

/** For pure code whose errors are about what was asked for. */
export function asInvalid<Value>(work: () => Value): Value {
  try {
    return work();
  } catch (error) {
    throw new ServiceError("invalid", errorMessage(error));
  }
}
