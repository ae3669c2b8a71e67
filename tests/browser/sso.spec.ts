import { readFileSync } from "node:fs";
import { join } from "node:path";
import { gunzipSync } from "node:zlib";
import { expect, test } from "@playwright/test";
import { freePort } from "@/cli/server/address";
import { startProvider } from "../support/oidc";
import { discard, FIRST_OWNER } from "../support/servers";
import { client, command, commandWith, newDataFolder, serve } from "../support/turnwise";
import { expectAccessible, visit } from "./fixtures";

const verified = (email, name) => ({ email, name, email_verified: true });
const PEOPLE = {
  ann: verified("Ann@corp.example", "Ann Okafor"),
  bo: verified("bo@corp.example", "Bo Lind"),
  cy: { email: "cy@corp.example", xms_edov: true },
  guest: verified("guest@notcorp.example", "Gil Marsh"),
  "claims to be cy": { email: "cy@corp.example", email_verified: false },
  unverified: { email: "new@corp.example" },
  "the next bo": verified("bo@corp.example", "Bo Tran"),
  nameless: {},
  visitor: verified("vi@notcorp.example", "Vi Adler"),
};

// One server's story, in order.
test.describe.configure({ mode: "serial" });

let provider;
let server;
let env;
let ann;

test.beforeAll(async () => {
  test.setTimeout(180_000);
  const port = await freePort("127.0.0.1", 0);
  provider = await startProvider(`http://127.0.0.1:${port}`, PEOPLE);
  provider.stop();
  env = {
    ...provider.env,
    PORT: String(port),
    TURNWISE_OIDC_NAME: "Corp ID",
    TURNWISE_OIDC_DOMAINS: "corp.example",
    TURNWISE_OIDC_ROLE: "reviewer",
    TURNWISE_PASSWORDS: "off",
  };
  server = await serve(newDataFolder(), env);
});

test.afterAll(async () => {
  provider.stop();
  await discard(server);
});

const leave = (page) => page.getByRole("button", { name: "Continue with Corp ID" }).click();
const problem = (page) => page.getByRole("main").getByRole("alert").last();
const me = async (page) => (await page.request.get(`${server.url}/api/v1/me`)).json();

async function enter(page, account, button = "Enter") {
  await leave(page);
  await page.getByLabel("Account").fill(account);
  await page.getByRole("button", { name: button }).click();
  await page.waitForURL(`${server.url}/**`);
}

async function signInAs(page, account, path = "/sign-in", button = undefined) {
  await page.context().clearCookies();
  await visit(page, server.url + path);
  await enter(page, account, button);
}

test("a server whose provider is down starts, and its first owner needs the set-up code", async ({ page }) => {
  const code = server.output().match(/set-up code: (\S+)/)[1];
  await visit(page, server.url);
  await page.getByLabel("Set-up code").fill(code);
  await leave(page);
  await expect(problem(page)).toContainText("provider cannot be reached");
  await provider.resume();

  const { url } = await (await page.request.post(`${server.url}/api/auth/sso`, { data: {} })).json();
  await page.goto(`${(await page.goto(url)).url()}?account=bo`, { waitUntil: "networkidle" });
  await expect(problem(page)).toContainText("no owner yet");
  await page.context().clearCookies();
  await page.getByLabel("Set-up code").fill("0000");
  await leave(page);
  await expect(problem(page)).toContainText("not the set-up code");
  await page.getByLabel("Set-up code").fill(code);
  await enter(page, "ann");
  expect(await me(page)).toMatchObject({ name: "Ann Okafor", email: "ann@corp.example", role: "owner" });
  ann = client(
    server.url,
    (await (await page.request.post(`${server.url}/api/v1/tokens`, { data: { name: "T" } })).json()).token,
  );
});

test("an allowed domain joins, a member is linked, and everyone else is told why not", async ({ page }) => {
  await signInAs(page, "bo", "/reports");
  await expect(page).toHaveURL(`${server.url}/reports`);
  expect(await me(page)).toMatchObject({ role: "reviewer" });

  const cy = client(server.url, await commandWith(env, server.folder, "token", "--email", "cy@corp.example"));
  for (const [account, sentence, button] of [
    ["claims to be cy", "has not verified your email"],
    ["unverified", "has not verified your email"],
    ["nameless", "did not give an email"],
    ["the next bo", "another account at the provider"],
    ["bo", "was cancelled", "Deny"],
    ["guest", "not at a domain that may join"],
  ]) {
    await signInAs(page, account, "/sign-in", button);
    await expect(problem(page)).toContainText(sentence);
    expect((await me(page)).error.code).toBe("unauthorized");
  }
  await expectAccessible(page);
  await page.goto(`${server.url}/api/auth/callback/sso?code=a&state=b`);
  await expect(problem(page)).toContainText("began in another browser");

  await signInAs(page, "cy");
  expect(await me(page)).toEqual(await cy.json("GET", "/api/v1/me"));
});

test("an invitation lets one person in, and is a removed member's only way back", async ({ page }) => {
  const invite = async () => new URL((await ann.json("POST", "/api/v1/invites", { role: "editor" })).url).pathname;
  await signInAs(page, "guest", await invite());
  expect(await me(page)).toMatchObject({ name: "Gil Marsh", role: "editor" });
  expect((await ann.json("GET", "/api/v1/invites")).invites).toEqual([]);

  const bo = (await ann.json("GET", "/api/v1/members")).members.find(({ name }) => name === "Bo Lind");
  await ann.json("DELETE", `/api/v1/members/${bo.id}`);
  await signInAs(page, "bo");
  await expect(problem(page)).toContainText("no longer a member");
  await signInAs(page, "bo", await invite());
  expect(await me(page)).toMatchObject({ id: bo.id, role: "editor" });
});

test("someone who is refused can try another account, and keeps their invitation", async ({ page }) => {
  const { url } = await ann.json("POST", "/api/v1/invites", { role: "viewer" });
  await signInAs(page, "unverified", new URL(url).pathname);
  await expect(page).toHaveURL(`${url}?error=unverified`);
  await expect(problem(page)).toContainText("has not verified your email");
  await page.waitForLoadState("networkidle");
  await enter(page, "visitor");
  expect(await me(page)).toMatchObject({ name: "Vi Adler", role: "viewer" });
});

test("with passwords on too, the set-up page asks for its code once", async ({ page }) => {
  const port = await freePort("127.0.0.1", 0);
  const both = { ...provider.env, PORT: String(port), TURNWISE_URL: `http://127.0.0.1:${port}` };
  const fresh = await serve(newDataFolder(), both);
  try {
    await visit(page, fresh.url);
    const code = page.getByLabel("Set-up code");
    await expect(code).toHaveCount(1);
    await page.getByLabel("Name").fill(FIRST_OWNER.name);
    await page.getByLabel("Email").fill(FIRST_OWNER.email);
    await page.getByLabel("Password").fill(FIRST_OWNER.password);
    const create = page.getByRole("button", { name: "Create account" });
    await create.click();
    await expect(code).toBeFocused();
    await code.fill(fresh.output().match(/set-up code: (\S+)/)[1]);
    await create.click();
    await expect(page).toHaveURL(`${fresh.url}/`);
  } finally {
    await discard(fresh);
  }
});

test("with passwords off their routes refuse, and better-auth's own are not there", async () => {
  const { email, password } = FIRST_OWNER;
  for (const [method, path, body] of [
    ["POST", "/api/session", { email, password }],
    ["POST", "/api/setup", FIRST_OWNER],
    ["POST", "/api/join/secret", FIRST_OWNER],
    ["PUT", "/api/v1/password", { current: password, password }],
  ])
    await expect(ann.json(method, path, body)).rejects.toThrow(/403 .*Passwords are turned off/);
  for (const path of ["sign-up/email", "sign-in/email", "sign-in/social", "link-social"])
    expect((await ann.send("POST", `/api/auth/${path}`, FIRST_OWNER)).status).toBe(404);
});

test("the owner reads the log, and a backup holds it but no token of the provider's", async ({ page }) => {
  await signInAs(page, "ann", "/settings");
  await expect(page.getByRole("heading", { name: "Members" })).toBeVisible();
  await expect(page.getByText("Your password")).toHaveCount(0);
  await ann.json("DELETE", `/api/v1/datasets/${(await ann.json("POST", "/api/v1/datasets", { name: "Rooms" })).id}`);
  await page.getByRole("link", { name: "Activity log" }).click();
  const events = page.getByRole("list", { name: "Events" }).getByRole("listitem");
  await expect(events.filter({ hasText: "Removed the member bo@corp.example" })).toContainText("Ann Okafor");
  await expectAccessible(page);
  await page.getByLabel("Kind").selectOption("deletions");
  await expect(events).toHaveText([/Deleted the dataset Rooms/]);

  const path = join(server.folder, "copy.gz");
  await command(server.folder, "backup", path);
  const lines = gunzipSync(readFileSync(path)).toString().split("\n");
  expect(lines.filter((line) => line.includes('"dataset.deleted"'))).toHaveLength(1);
  const accounts = lines.filter((line) => line.includes('"providerId"')).map((line) => JSON.parse(line));
  expect(accounts).toMatchObject(Array(5).fill({ accessToken: null, refreshToken: null, idToken: null }));
});

test("two servers on one host keep their own sessions, and a cookie by the old name still works", async ({ page }) => {
  const other = JSON.parse(process.env.TEST_SITE).url;
  const otherMe = () => page.request.get(`${other}/api/v1/me`);
  await signInAs(page, "ann");
  await page.request.post(`${other}/api/session`, {
    data: { email: FIRST_OWNER.email, password: FIRST_OWNER.password },
  });
  expect([(await me(page)).name, (await otherMe()).status()]).toEqual(["Ann Okafor", 200]);
  await page.request.delete(`${server.url}/api/session`);
  expect([(await me(page)).name, (await otherMe()).status()]).toEqual([undefined, 200]);

  const cookie = (await page.context().cookies()).find(({ name }) => name.endsWith(".session_token"));
  await page.context().clearCookies();
  await page.context().addCookies([{ ...cookie, name: "turnwise.session_token" }]);
  expect((await otherMe()).status()).toBe(200);
  await page.request.delete(`${other}/api/session`);
  expect((await otherMe()).status()).toBe(401);
});
