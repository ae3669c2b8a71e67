import { errorMessage } from "@/lib/error-message";

export const MALFORMED =
  "DATABASE_URL is not an address of the form postgresql://USER:PASSWORD@HOST:PORT/DATABASE. " +
  "In the password, write / as %2F, ? as %3F, # as %23, @ as %40 and % as %25.";

const UNKNOWN_AUTHORITY =
  "Its certificate is not signed by an authority that Turnwise trusts. Get the CA certificate from your database's " +
  "host, and set sslmode=verify-full&sslrootcert=/path/to/ca.pem in DATABASE_URL. In Turnwise, sslmode=require, " +
  "verify-ca and verify-full all check both the authority and the host name. sslmode=no-verify encrypts but checks " +
  "neither, so another server could pose as yours.";

const OTHER_NAME =
  "Use a host name that the certificate lists. If it lists none that you can use, set " +
  "uselibpqcompat=true&sslmode=verify-ca beside sslrootcert in DATABASE_URL, which checks the authority but not the name.";

/** Tried in order on the error's code and words, since PgBouncer gives all its refusals one code. */
const ADVICE: [RegExp, string][] = [
  [/SELF_SIGNED_CERT|UNABLE_TO_(VERIFY_LEAF|GET_ISSUER)|CERT_SIGNATURE_FAILURE/, UNKNOWN_AUTHORITY],
  [/ERR_TLS_CERT_ALTNAME_INVALID/, OTHER_NAME],
  [/CERT_HAS_EXPIRED|CERT_NOT_YET_VALID/, "Check this machine's clock, or have the server's certificate renewed."],
  [/does not support SSL/, "Turn on TLS at the server, or set sslmode=disable in DATABASE_URL to go without it."],
  [/^E[A-Z]+ .*, (open '|read$)/, "Check that sslrootcert, sslcert and sslkey in DATABASE_URL name readable files."],
  [
    /no encryption|SSL required|SSL off/,
    "If the server demands TLS, add sslmode=verify-full to DATABASE_URL. Otherwise let this machine in, in pg_hba.conf.",
  ],
  [/password must be a/, "The server wants a password, and DATABASE_URL has none."],
  [/^28P01|authentication failed|no such user|^28000 role/, "Check the user name and the password in DATABASE_URL."],
  [/^3D000|no such database/, "Create that database, or correct its name in DATABASE_URL."],
  [/^42501|permission denied for database/, "Have its owner run GRANT CONNECT ON DATABASE for this user."],
  [/unsupported startup parameter/, "The connection pooler refuses it, so take it out of DATABASE_URL or PGOPTIONS."],
  [/^(ENOTFOUND|EAI_AGAIN)/, "No host has that name. Check the host in DATABASE_URL."],
  [
    /^(ECONNREFUSED|ETIMEDOUT|EHOSTUNREACH|ENETUNREACH|ENOENT)|timeout expired/,
    "Nothing answers there. Check that PostgreSQL is running and can be reached, and the host and port in DATABASE_URL.",
  ],
];

/** The driver would take any other text for a database's name, on a host named "base". */
export const looksLikeAddress = (url: string): boolean => /^\s*([a-z][\w+.-]*:\/|socket:|\/)/i.test(url);

/** After an unescaped / ? or #, parts of a password pass for the host, the port or the database, which errors name. */
function hasSplitPassword(url: string): boolean {
  const afterHost = url.replace(/^[^/]*\/\/[^/?#]*/, "");
  return afterHost.replace(/[?&](user|password|host|ssl\w+|application_name)=[^&]*/g, "").includes("@");
}

/** The cause and its cure. It never quotes the address, which holds the password. */
export function whyNotConnected(url: string, error: unknown): string {
  const { code = "" } = Object(error) as { code?: string };
  if (code === "ERR_INVALID_URL" || error instanceof URIError || hasSplitPassword(url)) return MALFORMED;
  const cause = errorMessage(error);
  const advice = ADVICE.find(([pattern]) => pattern.test(`${code} ${cause}`))?.[1] ?? "Check DATABASE_URL.";
  return `Cannot connect to the database: ${cause.replace(/[.\s]+$/, "")}. ${advice}`;
}
