import { isLoopback } from "@/lib/loopback";
import { ROLES, type Role } from "@/lib/roles";
import { ServiceError } from "../errors";

type Environment = Record<string, string | undefined>;

export interface SsoSettings {
  issuer: string;
  clientId: string;
  clientSecret: string;
  /** What the button calls the provider. */
  name: string;
  /** People at these may join with no invitation, and get `role`. */
  domains: string[];
  role: Role;
  /** This server's own. */
  origin: string;
}

const NEEDED = ["TURNWISE_OIDC_ISSUER", "TURNWISE_OIDC_CLIENT_ID", "TURNWISE_OIDC_CLIENT_SECRET", "TURNWISE_URL"];
const JOINING_ROLES = ROLES.filter((role) => role !== "owner");

/** How people sign in. It throws at a bad setting, and so is also read at start. */
export function signInSettings(env: Environment = process.env): { passwords: boolean; sso?: SsoSettings } {
  const passwords = env.TURNWISE_PASSWORDS || "on";
  if (passwords !== "on" && passwords !== "off")
    throw new Error(`TURNWISE_PASSWORDS must be on or off, not "${passwords}".`);
  const wantsSso = Object.entries(env).some(([name, value]) => name.startsWith("TURNWISE_OIDC_") && value);
  if (passwords === "off" && !wantsSso)
    throw new Error("TURNWISE_PASSWORDS=off needs single sign-on, or nobody could sign in. Set TURNWISE_OIDC_ISSUER.");
  return { passwords: passwords === "on", sso: wantsSso ? readSso(env) : undefined };
}

/** All that a page may know of the settings. */
export function waysIn(): { passwords: boolean; provider?: string } {
  const { passwords, sso } = signInSettings();
  return { passwords, provider: sso?.name };
}

export function requirePasswords(): void {
  if (!signInSettings().passwords)
    throw new ServiceError("forbidden", "Passwords are turned off on this server. Use single sign-on.");
}

function readSso(env: Environment): SsoSettings {
  const [issuer, clientId, clientSecret, url] = NEEDED.map((name) => env[name]);
  if (!issuer || !clientId || !clientSecret || !url)
    throw new Error(`Single sign-on also needs ${NEEDED.filter((name) => !env[name]).join(" and ")}.`);
  if (!isSafeIssuer(issuer))
    throw new Error(
      `TURNWISE_OIDC_ISSUER must be an https address, such as https://accounts.google.com, not "${issuer}".`,
    );

  const domains = (env.TURNWISE_OIDC_DOMAINS ?? "")
    .toLowerCase()
    .split(/[\s,]+/)
    .filter(Boolean);
  const odd = domains.find((domain) => !/^[a-z\d-]+(\.[a-z\d-]+)+$/.test(domain));
  if (odd) throw new Error(`TURNWISE_OIDC_DOMAINS must list whole domains, such as example.com, not "${odd}".`);

  const role = JOINING_ROLES.find((each) => each === (env.TURNWISE_OIDC_ROLE || "viewer"));
  if (!role)
    throw new Error(`TURNWISE_OIDC_ROLE must be one of ${JOINING_ROLES.join(", ")}, not "${env.TURNWISE_OIDC_ROLE}".`);

  const name = env.TURNWISE_OIDC_NAME || "single sign-on";
  return {
    issuer: issuer.replace(/\/$/, ""),
    clientId,
    clientSecret,
    name,
    domains,
    role,
    origin: new URL(url).origin,
  };
}

function isSafeIssuer(issuer: string): boolean {
  if (!URL.canParse(issuer)) return false;
  const { protocol, hostname } = new URL(issuer);
  return protocol === "https:" || (protocol === "http:" && isLoopback(hostname));
}
