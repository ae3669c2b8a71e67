import { setTimeout as sleep } from "node:timers/promises";
import { SSO_REFUSALS, type SsoRefusal } from "@/lib/sso-refusals";
import { requireSetupCode } from "../accounts/setup";
import { type SsoSettings, signInSettings } from "../accounts/sign-in-settings";
import { ServiceError } from "../errors";
import { hashSecret } from "../ids";
import { logError } from "../log";
import { type Pass, PROVIDER_ID } from "./admit";
import { openClient } from "./client";
import { askAgainPrompt, PROVIDER_WAIT_MS } from "./provider";

interface Start {
  /** A path on this server. */
  destination: string;
  invitation?: string;
  code?: string;
  /** After a refusal, or the provider would send the same account straight back. */
  askAgain?: boolean;
}

/** Returns the provider's address for the browser to go to, and the cookie that ties its return to this start. */
export async function startSignIn({ destination, invitation, code, askAgain }: Start) {
  const settings = requireSso();
  if (code !== undefined) await requireSetupCode(code);
  const pass: Pass = { inviteHash: invitation && hashSecret(invitation), hasSetupCode: code !== undefined };
  const back = new URLSearchParams(invitation ? { invitation } : { next: destination });
  const body = {
    provider: PROVIDER_ID,
    callbackURL: settings.origin + destination,
    errorCallbackURL: `${settings.origin}/sign-in?${back}`,
    additionalParams: askAgain ? { prompt: askAgainPrompt(settings.issuer) } : undefined,
    additionalData: { pass },
    disableRedirect: true,
  };
  try {
    const started = openClient(settings).then(({ api }) => api.signInSocial({ body, returnHeaders: true }));
    const { response, headers } = await inTime(started);
    return { url: response.url, cookies: headers.getSetCookie() };
  } catch (error) {
    logError("single sign-on failed", error);
    throw new ServiceError("unavailable", SSO_REFUSALS.unreachable);
  }
}

/** Takes the provider's answer. Returns where the browser goes next: on, with a session, or back, with the reason. */
export async function finishSignIn(search: string, headers: Headers): Promise<{ location: string; cookies: string[] }> {
  const settings = requireSso();
  let refusal: SsoRefusal | undefined;
  try {
    const request = new Request(`${settings.origin}/api/auth/callback/${PROVIDER_ID}${search}`, { headers });
    const client = openClient(settings, (given) => {
      refusal = given;
    });
    const response = await inTime(client.then(({ handler }) => handler(request)));
    const cookies = response.headers.getSetCookie();
    const next = new URL(response.headers.get("location") ?? "/sign-in?error=failed", settings.origin);
    const fault = next.pathname === "/sign-in" && next.searchParams.get("error");
    if (fault) {
      next.searchParams.set("error", refusal ?? refusalFor(fault));
      next.searchParams.delete("error_description");
      // Back to the invitation, since a second try from the sign-in page would go without it.
      const invitation = next.searchParams.get("invitation");
      if (invitation) next.pathname = `/join/${encodeURIComponent(invitation)}`;
      next.searchParams.delete("invitation");
    }
    return { location: next.href, cookies };
  } catch (error) {
    logError("single sign-on failed", error);
    return { location: `${settings.origin}/sign-in?error=failed`, cookies: [] };
  }
}

function refusalFor(fault: string): SsoRefusal {
  if (fault === "access_denied") return "denied";
  if (fault.startsWith("state_")) return "expired";
  logError("single sign-on failed", fault.slice(0, 100));
  return "failed";
}

function requireSso(): SsoSettings {
  const { sso } = signInSettings();
  if (!sso) throw new ServiceError("not_found", "Single sign-on is not set up on this server.");
  return sso;
}

/** better-auth puts no limit on its own requests to the provider. */
function inTime<Value>(work: Promise<Value>): Promise<Value> {
  const late = sleep(3 * PROVIDER_WAIT_MS, undefined, { ref: false });
  return Promise.race([work, late.then(() => Promise.reject(new Error("The provider did not answer in time.")))]);
}
