import { once } from "node:events";
import { existsSync } from "node:fs";
import { text } from "node:stream/consumers";
import { describe, expect, inject, test } from "vitest";
import { cleanBooking, jsonl, many } from "../support/conversations";
import { cutOffAfter, DOCUMENTED_BLOCK, NGINX, PUBLIC_HOST, startNginx } from "../support/nginx";
import { newTeam } from "../support/team";

const site = inject("site");
const bearer = ({ token }) => ({ authorization: `Bearer ${token}` });

async function answerTo(request, body) {
  const [response] = await once(request.end(body), "response");
  return { status: response.statusCode, headers: response.headers, body: await text(response) };
}

test("the server keeps an idle connection for longer than a load balancer's ten minutes", async () => {
  const response = await fetch(`${site.url}/api/health`);
  expect(Number(response.headers.get("keep-alive").match(/timeout=(\d+)/)[1])).toBeGreaterThan(600);
});

describe.runIf(existsSync(NGINX))("behind the nginx block of docs/deploy.md", () => {
  test("signing in gives a secure cookie that opens pages and writes, and other origins are refused", async () => {
    const { owner } = await newTeam(site);
    const open = await startNginx(site.url);
    const ours = { origin: `https://${PUBLIC_HOST}`, "content-type": "application/json" };
    const credentials = JSON.stringify({ email: owner.email, password: owner.password });
    const [set] = (await answerTo(open("POST", "/api/session", ours), credentials)).headers["set-cookie"];
    expect(set).toMatch(/; Secure/i);

    const [cookie] = set.split(";");
    expect((await answerTo(open("GET", "/", { cookie }))).status).toBe(200);
    const create = (headers) => answerTo(open("POST", "/api/v1/datasets", { cookie, ...headers }), '{"name":"Logs"}');
    expect((await create(ours)).status).toBe(201);
    expect((await create({ ...ours, origin: "https://other.test" })).status).toBe(403);
  });

  test("an upload larger than nginx's own limit streams through", async () => {
    const { owner } = await newTeam(site);
    const open = await startNginx(site.url);
    const { id } = await owner.json("POST", "/api/v1/datasets", { name: "Logs" });
    const [start, end] = [
      jsonl([cleanBooking("first")]) + `${" ".repeat(1023)}\n`.repeat(3000),
      jsonl([cleanBooking("last")]),
    ];
    const upload = open("POST", `/api/v1/datasets/${id}/imports?filename=logs.jsonl`, bearer(owner));
    upload.write(start);
    await owner.waitFor(id, ({ imports }) => imports.length > 0);
    expect((await answerTo(upload, end)).status).toBeLessThan(300);
    expect((await owner.waitFor(id)).imports).toMatchObject([{ bytes: start.length + end.length, added: 2 }]);
  });

  test("an export that is cut off fails, and would look whole without proxy_http_version", async () => {
    const { owner } = await newTeam(site);
    const id = await owner.upload(jsonl(many(10, cleanBooking)));
    await owner.waitFor(id);
    const download = async (...nginx) =>
      answerTo((await startNginx(...nginx))("GET", `/api/v1/datasets/${id}/export`, bearer(owner)));
    const whole = await download(site.url);
    expect(whole.body.trim().split("\n")).toHaveLength(10);

    const dying = await cutOffAfter(Math.floor(whole.body.length / 2), site.url);
    await expect(download(dying)).rejects.toThrow(/aborted|hang up/);
    const misleading = await download(
      dying,
      DOCUMENTED_BLOCK.replace("proxy_http_version 1.1", "proxy_http_version 1.0"),
    );
    expect(misleading.status).toBe(200);
    expect(misleading.body.length).toBeLessThan(whole.body.length);
  });
});
