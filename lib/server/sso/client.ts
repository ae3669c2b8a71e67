import { betterAuth } from "better-auth";
import { getOAuthState } from "better-auth/api";
import { genericOAuth } from "better-auth/plugins/generic-oauth";
import type { SsoRefusal } from "@/lib/sso-refusals";
import { sessionOptions } from "../accounts/auth";
import type { SsoSettings } from "../accounts/sign-in-settings";
import { logError } from "../log";
import { admit, type Pass, PROVIDER_ID } from "./admit";
import { discover, discoveryUrl, identify } from "./provider";

/** Short, since the provider does not tell us when it shuts someone out. */
const SESSION_SECONDS = 24 * 60 * 60;

/** A better-auth for one request, so that a provider which was down, or has changed its keys, is found afresh. */
export async function openClient(settings: SsoSettings, onRefusal?: (refusal: SsoRefusal) => void) {
  const { issuer, clientId, clientSecret, origin } = settings;
  const discovery = await discover(issuer);
  const shared = await sessionOptions();

  async function getUserInfo(tokens: { idToken?: string; accessToken?: string }) {
    const identity = await identify(issuer, discovery, tokens);
    // Only startSignIn writes this state, and it comes back encrypted.
    const refusal = await admit(settings, identity, ((await getOAuthState())?.pass ?? {}) as Pass);
    if (refusal) onRefusal?.(refusal);
    // better-auth wants an address, but finds the member by the id alone.
    return refusal ? null : { id: identity.key, email: identity.email ?? "none@invalid", emailVerified: false };
  }

  const provider = genericOAuth({
    config: [
      {
        providerId: PROVIDER_ID,
        discoveryUrl: discoveryUrl(issuer),
        clientId,
        clientSecret,
        authentication: discovery.token_endpoint_auth_methods_supported.includes("client_secret_basic")
          ? "basic"
          : "post",
        scopes: ["openid", "email", "profile"],
        pkce: true,
        requireIdTokenVerification: true,
        disableSignUp: true,
        getUserInfo,
        accountSubject: ({ profile }) => String(profile.id),
      },
    ],
  });
  return betterAuth({
    ...shared,
    advanced: { ...shared.advanced, defaultCookieAttributes: { secure: origin.startsWith("https:") } },
    plugins: [provider],
    session: { expiresIn: SESSION_SECONDS },
    account: { accountLinking: { enabled: false }, updateAccountOnSignIn: false, storeStateStrategy: "cookie" },
    onAPIError: { errorURL: `${origin}/sign-in`, throw: true },
    rateLimit: { enabled: false },
    logger: { level: "error", log: (_level, message, cause) => logFault(message, cause) },
  });
}

/** Only the names of faults are logged, since the rest of a provider's answer may hold a token. */
function logFault(message: string, cause: unknown): void {
  // It follows every refusal, and every real cause has its own line.
  if (message === "Unable to get user info") return;
  const { error, message: reason } = Object(cause) as { error?: unknown; message?: unknown };
  logError("single sign-on failed", [message, error, reason].filter((part) => typeof part === "string").join(": "));
}
