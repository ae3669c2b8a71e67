import { expect, inject, test } from "vitest";
import { client } from "../support/turnwise";

const site = inject("site");
const TURNS = JSON.stringify({ conversation: "c", turns: [{ speaker: "guest", content: "Hello", key: "1" }] });
const OWN_TO_EACH = [
  "date",
  "vary",
  "content-length",
  "content-encoding",
  "transfer-encoding",
  "connection",
  "keep-alive",
];

test.for([
  [200, TURNS, {}],
  [400, "{", {}],
  [400, '{"turns":1}', {}],
  [401, TURNS, { authorization: "Bearer tw_wrong" }],
  [403, TURNS, { origin: "https://example.com" }],
] as const)("turns taken ahead of Next are answered as they are through it: %i", async ([status, body, extra]) => {
  const { id } = await client(site.url, site.firstToken).json("POST", "/api/v1/datasets", { name: "Live" });
  const send = async (query: string) => {
    const headers = { authorization: `Bearer ${site.firstToken}`, ...extra };
    const response = await fetch(`${site.url}/api/v1/datasets/${id}/turns${query}`, { method: "POST", headers, body });
    const kept = [...response.headers].filter(([name]) => !OWN_TO_EACH.includes(name));
    return { status: response.status, headers: kept, body: await response.json() };
  };
  await send("");
  const direct = await send("");
  expect(direct.status).toBe(status);
  // An address with a query is left to Next.
  expect(direct).toEqual(await send("?through=next"));
});

test("a body that is too large is refused, and the sender's next request is taken", async () => {
  const { id } = await client(site.url, site.firstToken).json("POST", "/api/v1/datasets", { name: "Live" });
  const headers = { authorization: `Bearer ${site.firstToken}` };
  const statuses = [];
  for (const body of [" ".repeat(3_000_000), TURNS, TURNS]) {
    const response = await fetch(`${site.url}/api/v1/datasets/${id}/turns`, { method: "POST", headers, body });
    await response.text();
    statuses.push(response.status);
  }
  expect(statuses).toEqual([413, 200, 200]);
});
