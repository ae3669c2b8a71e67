import { Webhook } from "standardwebhooks";
import { afterEach, beforeEach, expect, onTestFinished, test, vi } from "vitest";
import { allowedAddresses, isPublicAddress, parseWebhookUrl } from "@/lib/server/webhooks/address";
import { postWebhook } from "@/lib/server/webhooks/post";
import { newWebhookSecret } from "@/lib/server/webhooks/sign";
import { startReceiver } from "../support/receiver";

// Addresses are judged as values. Only a receiver that the test started is ever connected to.

const secret = newWebhookSecret();
const allow = (hosts) => vi.stubEnv("TURNWISE_WEBHOOK_HOSTS", hosts);
const resolvesTo = (...addresses) => vi.fn(async () => addresses.map((address) => ({ address, family: 4 })));

async function receiver(...answers) {
  const started = await startReceiver(...answers);
  onTestFinished(started.close);
  return started;
}

beforeEach(() => void allow(""));
afterEach(() => void vi.unstubAllEnvs());

test("only addresses of the public internet are public", () => {
  const inside =
    `10.0.0.1 172.16.0.1 192.168.1.1 127.0.0.2 0.0.0.0 169.254.1.1 100.64.0.1 224.0.0.1 255.255.255.255 ::1 ::
    fe80::1 fd00::1 ::ffff:10.0.0.1 ::ffff:7f00:1 ::a00:1 64:ff9b::a00:1 2002:a00:1:: nonsense`.split(/\s+/);
  expect(inside.filter(isPublicAddress)).toEqual([]);
  expect(["93.184.216.34", "::ffff:93.184.216.34", "2606:2800:220:1::1"].every(isPublicAddress)).toBe(true);
});

test("a plainly private address is refused in any spelling, unless it is listed", () => {
  for (const host of [
    "127.1",
    "0x7f000001",
    "2130706433",
    "[::ffff:10.0.0.1]",
    "LOCALHOST.",
    "a.localhost",
    "db.internal",
  ])
    expect(() => parseWebhookUrl(`http://${host}/`), host).toThrow("TURNWISE_WEBHOOK_HOSTS");
  expect(() => parseWebhookUrl("ftp://hooks.test/")).toThrow("https://");
  allow("10.1.0.0/16, db.internal,[::1]:81, 127.0.0.1:82");
  for (const host of ["10.1.2.3", "db.internal:9", "[::1]:81", "127.0.0.1:82"]) parseWebhookUrl(`http://${host}/`);
  for (const host of ["10.2.0.1", "[::1]:82", "127.0.0.1"])
    expect(() => parseWebhookUrl(`http://${host}/`), host).toThrow();
});

test("of a name's addresses, only the allowed ones are kept", async () => {
  const kept = await allowedAddresses(new URL("https://hooks.test/"), resolvesTo("10.0.0.1", "93.184.216.34"));
  expect(kept.map(({ address }) => address)).toEqual(["93.184.216.34"]);
});

test("a name is resolved once, and reached on a private address only if it is listed", async () => {
  const { port, requests } = await receiver();
  const resolve = resolvesTo("127.0.0.1");
  const send = () => postWebhook({ url: `http://hooks.test:${port}/`, secret }, "msg_1", '{"a":"é"}', { resolve });
  expect((await send()).error).toContain("private network");
  expect(requests).toEqual([]);
  allow("hooks.test");
  expect(await send()).toMatchObject({ status: 200, error: null });
  expect(resolve).toHaveBeenCalledTimes(2);
  expect(new Webhook(secret).verify(requests[0].body, requests[0].headers)).toEqual({ a: "é" });
});

test("a redirect is not followed, and a silent receiver is given up on", async () => {
  allow("127.0.0.1");
  const { url, requests } = await receiver(307, "hang");
  expect((await postWebhook({ url, secret }, "msg_1", "{}")).error).toContain("redirects are not followed");
  expect(requests).toHaveLength(1);
  expect((await postWebhook({ url, secret }, "msg_1", "{}", { timeoutMs: 50 })).error).toContain("in time");
});
