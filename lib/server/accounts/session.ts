import type { z } from "zod";
import type { signInSchema } from "@/lib/api/routes/accounts";
import { db } from "../db/client";
import { ServiceError } from "../errors";
import { auth, sessionCookies } from "./auth";
import { countTry, forgetTries } from "./password-tries";
import { requirePasswords } from "./sign-in-settings";

/** Returns the headers that set the session cookie. */
export async function signIn({ email, password }: z.infer<typeof signInSchema>): Promise<Headers> {
  requirePasswords();
  await countTry(email);
  const response = await (await auth()).api.signInEmail({ body: { email, password }, asResponse: true });
  if (!response.ok) throw new ServiceError("unauthorized", "That email and password do not match.");
  await forgetTries(email);
  if ((await db().member.count({ where: { user: { email } } })) === 0) {
    throw new ServiceError("forbidden", "You are no longer a member here. Ask an owner for a new invitation.");
  }
  return cookiesOf(response);
}

/** Returns the headers that clear the session cookie. */
export async function signOut(headers: Headers): Promise<Headers> {
  const { api } = await auth();
  const [first = new Headers(), ...others] = await sessionCookies(headers);
  for (const cookie of others) await api.signOut({ headers: cookie });
  return cookiesOf(await api.signOut({ headers: first, asResponse: true }));
}

function cookiesOf(response: Response): Headers {
  return new Headers(response.headers.getSetCookie().map((cookie): [string, string] => ["set-cookie", cookie]));
}
