import { betterAuth } from "better-auth";
import { prismaAdapter } from "better-auth/adapters/prisma";
import { db } from "../db/client";
import { newSecret } from "../ids";
import { rememberSetting, SESSION_SECRET_SETTING } from "../settings/remember";

const SESSION_SECONDS = 30 * 24 * 60 * 60;

async function createAuth() {
  return betterAuth({
    database: prismaAdapter(db(), { provider: "postgresql" }),
    // In the database, so that every web process signs alike with nothing to configure.
    secret: await rememberSetting(SESSION_SECRET_SETTING, newSecret()),
    // Our routes call better-auth and its own are not mounted, so the address is never used.
    baseURL: "http://localhost",
    emailAndPassword: { enabled: true, disableSignUp: true },
    session: { expiresIn: SESSION_SECONDS, disableSessionRefresh: true },
    advanced: { cookiePrefix: "turnwise", useSecureCookies: false },
    telemetry: { enabled: false },
    logger: { disabled: true },
  });
}

let instance: Awaited<ReturnType<typeof createAuth>> | undefined;

export async function auth() {
  instance ??= await createAuth();
  return instance;
}
