import { lookup } from "node:dns/promises";
import ipaddr from "ipaddr.js";
import { ServiceError } from "../errors";

export type Resolver = (host: string) => Promise<{ address: string; family: number }[]>;

const systemResolver: Resolver = (host) => lookup(host, { all: true });

const GLOBAL_IPV6 = ipaddr.parseCIDR("2000::/3");
const LOCAL_NAME = /(^|\.)(localhost|local|internal|home\.arpa)$/;

/** An IPv4 address inside an IPv6 one is judged as itself if it is mapped, and refused if it is tunnelled or translated. */
export function isPublicAddress(address: string): boolean {
  if (!ipaddr.isValid(address)) return false;
  const parsed = ipaddr.process(address);
  return parsed.range() === "unicast" && (parsed.kind() === "ipv4" || parsed.match(GLOBAL_IPV6));
}

const hostOf = (url: URL) => url.hostname.replace(/^\[|\]$|\.$/g, "");
const portOf = (url: URL) => url.port || (url.protocol === "https:" ? "443" : "80");

function matches(entry: string, host: string): boolean {
  if (!ipaddr.isValid(host)) return entry === host;
  const address = ipaddr.process(host);
  if (ipaddr.isValid(entry)) return ipaddr.process(entry).toString() === address.toString();
  if (!ipaddr.isValidCIDR(entry)) return false;
  const range = ipaddr.parseCIDR(entry);
  return range[0].kind() === address.kind() && address.match(range);
}

/** The operator's list holds names, addresses and ranges. A name or address may have a port. */
function isListed(host: string, port: string): boolean {
  return (process.env.TURNWISE_WEBHOOK_HOSTS ?? "")
    .toLowerCase()
    .split(/[\s,]+/)
    .some((entry) => {
      const [, name = entry, only = port] = /^\[(.+)\](?::(\d+))?$/.exec(entry) ?? /^([^:]+):(\d+)$/.exec(entry) ?? [];
      return only === port && matches(name, host);
    });
}

function refusal(host: string): ServiceError {
  return new ServiceError(
    "invalid",
    `The webhook's host, ${host}, is on a private network. The server's operator can allow it in TURNWISE_WEBHOOK_HOSTS.`,
  );
}

/** Refuses what can be told without asking a name server. */
export function parseWebhookUrl(text: string): URL {
  const url = URL.canParse(text) ? new URL(text) : undefined;
  if (!url || !["http:", "https:"].includes(url.protocol))
    throw new ServiceError("invalid", "The webhook's address must start with https:// or http://.");
  const host = hostOf(url);
  const port = portOf(url);
  if (isListed(host, port) || (host === "localhost" && isListed("127.0.0.1", port))) return url;
  if (ipaddr.isValid(host) ? !isPublicAddress(host) : LOCAL_NAME.test(host) && !listsAddresses(host))
    throw refusal(host);
  return url;
}

/** A name on the local network may resolve into a listed range, which only a look-up can tell. */
function listsAddresses(host: string): boolean {
  return !host.endsWith("localhost") && (process.env.TURNWISE_WEBHOOK_HOSTS ?? "").includes("/");
}

/** The addresses that a request may connect to. It must use these, since a second look-up could answer differently. */
export async function allowedAddresses(url: URL, resolve: Resolver = systemResolver) {
  const host = hostOf(url);
  const port = portOf(url);
  const found = ipaddr.isValid(host) ? [{ address: host, family: host.includes(":") ? 6 : 4 }] : await resolve(host);
  const allowed = found.filter(
    ({ address }) => isListed(host, port) || isListed(address, port) || isPublicAddress(address),
  );
  if (allowed.length === 0) throw refusal(host);
  return allowed;
}
