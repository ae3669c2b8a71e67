import { z } from "zod";
import { emailSchema } from "@/lib/api/routes/accounts";
import { clip } from "@/lib/display";
import { errorMessage } from "@/lib/error-message";
import { storable } from "@/lib/storable";

export const PROVIDER_WAIT_MS = 10_000;
const GOOGLE = "https://accounts.google.com";

const discoverySchema = z.object({
  issuer: z.string(),
  userinfo_endpoint: z.string().optional(),
  token_endpoint_auth_methods_supported: z.array(z.string()).default(["client_secret_basic"]),
});

export type Discovery = z.infer<typeof discoverySchema>;

const claimsSchema = z.looseObject({ sub: z.string().min(1) });

export interface Identity {
  /** The issuer and its id for the person, since that id means nothing at another provider. */
  key: string;
  email?: string;
  isVerified: boolean;
  /** Anyone can make a Google account under their work address, and keep it when they leave. */
  isPersonal: boolean;
  name?: string;
}

export const discoveryUrl = (issuer: string) => `${issuer}/.well-known/openid-configuration`;

/** What makes a provider ask who is there, rather than use its session. Google documents no `login`. */
export const askAgainPrompt = (issuer: string) => (issuer === GOOGLE ? "select_account" : "login");

export async function discover(issuer: string): Promise<Discovery> {
  const found = discoverySchema.parse(await getJson(discoveryUrl(issuer)));
  if (found.issuer.replace(/\/$/, "") !== issuer)
    throw new Error(`TURNWISE_OIDC_ISSUER is ${issuer}, but the provider calls itself ${found.issuer}.`);
  return found;
}

/** better-auth has checked the ID token by now. Many providers put the email, or its verification, in UserInfo alone. */
export async function identify(
  issuer: string,
  { userinfo_endpoint }: Discovery,
  { idToken, accessToken }: { idToken?: string; accessToken?: string },
): Promise<Identity> {
  const payload = idToken?.split(".")[1];
  if (!payload) throw new Error("The provider sent no ID token.");
  let claims = claimsSchema.parse(JSON.parse(Buffer.from(payload, "base64url").toString()));
  if (!(claims.email && isVerified(claims)) && userinfo_endpoint) {
    const more = claimsSchema.parse(await getJson(userinfo_endpoint, { authorization: `Bearer ${accessToken}` }));
    if (more.sub !== claims.sub) throw new Error("The provider's UserInfo is about someone else than its ID token.");
    // Whole, so that one address is never paired with another's verification.
    if (more.email) claims = { name: claims.name, ...more };
  }
  return {
    key: `${issuer} ${claims.sub}`,
    email: emailSchema.safeParse(claims.email).data,
    isVerified: isVerified(claims),
    isPersonal: issuer === GOOGLE && !claims.hd,
    name: typeof claims.name === "string" ? clip(storable(claims.name).trim(), 200) : undefined,
  };
}

/** Microsoft Entra ID has no `email_verified`, and says with `xms_edov` that the address's domain is the tenant's. */
function isVerified({ email_verified, xms_edov }: Record<string, unknown>): boolean {
  return ["true", "1"].includes(String(email_verified ?? xms_edov));
}

async function getJson(url: string, headers?: Record<string, string>): Promise<unknown> {
  const signal = AbortSignal.timeout(PROVIDER_WAIT_MS);
  const response = await fetch(url, { headers, signal, cache: "no-store" }).catch((error) => {
    throw new Error(`${url} did not answer: ${errorMessage(error.cause ?? error)}`);
  });
  if (!response.ok) throw new Error(`${url} answered ${response.status}.`);
  return response.json();
}
