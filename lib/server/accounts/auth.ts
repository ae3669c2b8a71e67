import { type BetterAuthOptions, betterAuth } from "better-auth";
import { prismaAdapter } from "better-auth/adapters/prisma";
import { db } from "../db/client";
import { hashSecret, newSecret } from "../ids";
import { rememberSetting, SESSION_SECRET_SETTING } from "../settings/remember";
import { signInSettings } from "./sign-in-settings";

const SESSION_SECONDS = 30 * 24 * 60 * 60;

/** What passwords and single sign-on share, so that either's cookie is read alike. */
export async function sessionOptions() {
  // In the database, so that every web process signs alike with nothing to configure.
  const secret = await rememberSetting(SESSION_SECRET_SETTING, newSecret());
  return {
    database: prismaAdapter(db(), { provider: "postgresql" }),
    // Turning passwords off ends the sessions that they began.
    secret: signInSettings().passwords ? secret : hashSecret(`no passwords ${secret}`),
    baseURL: process.env.TURNWISE_URL || "http://localhost",
    // A browser gives a host's cookies to all of its ports, so each installation needs a name of its own.
    advanced: { cookiePrefix: `turnwise-${hashSecret(`cookie ${secret}`).slice(0, 8)}`, useSecureCookies: false },
    telemetry: { enabled: false },
  } satisfies BetterAuthOptions;
}

async function createAuth() {
  return betterAuth({
    ...(await sessionOptions()),
    emailAndPassword: { enabled: true, disableSignUp: true },
    session: { expiresIn: SESSION_SECONDS, disableSessionRefresh: true },
    logger: { disabled: true },
  });
}

let instance: Awaited<ReturnType<typeof createAuth>> | undefined;

/** It never asks the provider of single sign-on, so sessions work while that is down. None of its routes is mounted. */
export async function auth() {
  instance ??= await createAuth();
  return instance;
}

/** Each session cookie that may be ours, as headers for better-auth: ours by name, then the one that 0.1.0 set. */
export async function sessionCookies(headers: Headers): Promise<Headers[]> {
  const ours = `${(await auth()).options.advanced.cookiePrefix}.session_token=`;
  const sent = (headers.get("cookie") ?? "").split(/;\s*/);
  return [ours, "turnwise.session_token="].flatMap((start) => {
    const value = sent.find((cookie) => cookie.startsWith(start))?.slice(start.length);
    return value ? [new Headers({ cookie: ours + value })] : [];
  });
}
