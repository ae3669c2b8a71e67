import type { Person } from "@/lib/server/access/actor";
import { isSender, type Sender } from "@/lib/server/access/sender";
import { authenticate, bearerToken } from "@/lib/server/accounts/authenticate";
import { ServiceError } from "@/lib/server/errors";
import { findSender } from "@/lib/server/ingest-tokens/authenticate";

/** For the few routes that take an ingest token as well as a member. */
export async function requireCaller(headers: Headers): Promise<Person | Sender> {
  const caller = (await findSender(bearerToken(headers))) ?? (await authenticate(headers));
  if (caller) return caller;
  throw new ServiceError(
    "unauthorized",
    headers.get("sec-fetch-site") === "same-origin"
      ? "You are signed out. Sign in again in another tab."
      : "Sign in, or send a valid token as Authorization: Bearer TOKEN.",
  );
}

export async function requireMember(headers: Headers): Promise<Person> {
  const caller = await requireCaller(headers);
  if (!isSender(caller)) return caller;
  throw new ServiceError("forbidden", "An ingest token can only send turns, traces and logs, and call the guard.");
}
