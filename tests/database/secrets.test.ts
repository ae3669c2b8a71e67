import { readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { gunzipSync, gzipSync } from "node:zlib";
import { Webhook } from "standardwebhooks";
import { afterEach, expect, onTestFinished, test, vi } from "vitest";
import { embeddedDatabase } from "@/cli/server/database";
import { checkWorkerKey, secureSecrets } from "@/cli/server/secrets";
import { restoreBackup } from "@/lib/server/backups/restore";
import { createDataset } from "@/lib/server/datasets/create";
import { db } from "@/lib/server/db/client";
import { readKey, writeKey } from "@/lib/server/endpoints/keys";
import { openSeat, pinSeat } from "@/lib/server/endpoints/seats";
import { newId } from "@/lib/server/ids";
import { getJudgeSettings, requireEndpoint } from "@/lib/server/judge/settings";
import { readBacklogs } from "@/lib/server/metrics/backlogs";
import { createMonitor } from "@/lib/server/monitors/create";
import { sendNextDeliveries } from "@/lib/server/monitors/deliver";
import { listDeliveries, sendTest } from "@/lib/server/monitors/deliveries";
import { listMonitors } from "@/lib/server/monitors/list";
import { knownKeys } from "@/lib/server/secrets/key";
import { resealSecrets } from "@/lib/server/secrets/reseal";
import { seal, unseal } from "@/lib/server/secrets/seal";
import { startReceiver } from "../support/receiver";
import { everyRow, runSql } from "../support/sql";
import { newDataFolder } from "../support/turnwise";
import { newOwner } from "./workspace";

afterEach(() => {
  vi.unstubAllEnvs();
  vi.restoreAllMocks();
});

const [OLD, NEW] = ["o", "n"].map((letter) => letter.repeat(32));
const useKey = (key) => vi.stubEnv("TURNWISE_SECRET_KEY", key);

test("a secret is never sealed the same way twice, and a changed byte or a short key is refused", () => {
  const sealed = seal("sk-é");
  expect(unseal(sealed)).toBe("sk-é");
  expect(seal("sk-é")).not.toBe(sealed);
  expect(() => unseal(`${sealed.slice(0, 25)}${sealed[25] === "A" ? "B" : "A"}${sealed.slice(26)}`)).toThrow("damaged");
  useKey(`${OLD},short`);
  expect(knownKeys).toThrow("TURNWISE_SECRET_KEY must hold");
});

test("without the key, what needs a secret says so and waits, and the key can be changed", async () => {
  vi.stubEnv("TURNWISE_WEBHOOK_HOSTS", "127.0.0.1");
  useKey(OLD);
  const url = process.env.DATABASE_URL;
  const receiver = await startReceiver();
  onTestFinished(receiver.close);
  const owner = await newOwner();
  const { workspaceId } = owner;
  const dataset = await createDataset(owner, { name: "Logs" });
  const webhookUrl = new URL("/services/T1/hidden-path", receiver.url).href;
  const { id, secret } = await createMonitor(owner, dataset.id, {
    label: "echoing",
    above: 0.3,
    hours: 24,
    webhookUrl,
  });
  await db().endpoint.updateMany({ data: { isJudge: false } });
  const endpoint = await db().endpoint.create({
    data: { id: newId(), workspaceId, name: "Paid", baseUrl: receiver.url, model: "m", isJudge: true },
  });
  onTestFinished(() => db().endpoint.deleteMany({ where: { workspaceId } }));
  await writeKey(db(), endpoint, "sk-hidden-key");
  const stored = await everyRow(url, ["Monitor", "EndpointKey"]);
  for (const text of [secret.slice(6), "hidden-path", "sk-hidden-key"]) expect(stored).not.toContain(text);

  useKey(NEW);
  expect(await resealSecrets(url)).toContain("TURNWISE_SECRET_KEY");
  expect((await listMonitors(owner, dataset.id))[0].problem).toContain("TURNWISE_SECRET_KEY");
  expect((await getJudgeSettings(owner)).endpoint).toMatchObject({ hasKey: true });
  await expect(sendTest(owner, id)).rejects.toThrow("TURNWISE_SECRET_KEY");
  await expect(requireEndpoint()).rejects.toThrow("TURNWISE_SECRET_KEY");
  await expect(openSeat(workspaceId, await pinSeat(owner))).rejects.toThrow("TURNWISE_SECRET_KEY");
  await db().delivery.create({ data: { id: newId(), monitorId: id, event: "monitor.test" } });
  const deliver = async () => {
    await db().delivery.updateMany({ where: { monitorId: id }, data: { dueAt: new Date(0) } });
    await sendNextDeliveries();
    return (await listDeliveries(owner, id))[0];
  };
  for (let round = 0; round < 12; round++) expect((await deliver()).state).toBe("pending");
  expect(await readBacklogs()).toContainEqual({ queue: "webhooks", depth: 1, lag: expect.any(Number) });

  useKey(`${NEW},${OLD}`);
  await resealSecrets(url);
  useKey(NEW);
  expect(await readKey(endpoint)).toBe("sk-hidden-key");
  expect(await deliver()).toMatchObject({ state: "delivered", tries: [{ error: null }] });
  const [{ body, headers }] = receiver.requests;
  expect(new Webhook(secret).verify(body, headers)).toMatchObject({ type: "monitor.test" });
});

test("released secrets are encrypted under a key that only the server makes, in a file that only its user reads", async () => {
  const folder = newDataFolder();
  vi.stubEnv("TURNWISE_DATA_DIR", folder);
  useKey("");
  const said = vi.spyOn(console, "error").mockImplementation(() => {});
  const { child, url } = embeddedDatabase(folder);
  onTestFinished(() => child.stop().then(() => rmSync(folder, { recursive: true })));
  await child.start();
  // The released backup holds no secret, so a copy of it is given one where that version kept it.
  const judge = { key: "judge", value: JSON.stringify({ baseUrl: "https://m.example", model: "m", apiKey: "sk-old" }) };
  const released = gunzipSync(readFileSync("tests/fixtures/backups/0.1.0.turnwise.gz")).toString();
  const copy = join(folder, "copy.gz");
  writeFileSync(copy, gzipSync(released.replace("# Setting\n", `# Setting\n${JSON.stringify(judge)}\n`)));
  await restoreBackup(url, copy);
  await runSql(
    url,
    `INSERT INTO "Monitor" (id, "datasetId", label, hours, "whenSilent", "includeText", origin, "webhookUrl", secret)
    SELECT 'm', min(id), 'echoing', 1, false, false, '', 'https://hooks.example/T1', 'whsec_old' FROM "Dataset"`,
  );
  const plain = /sk-old|whsec_old|hooks\.example/g;

  await checkWorkerKey(url);
  expect(said.mock.lastCall[0]).toMatch(/TURNWISE_SECRET_KEY.*secret\.key/);
  expect((await everyRow(url)).match(plain)).toHaveLength(3);

  await secureSecrets(url, true);
  const after = await everyRow(url);
  expect(after).not.toMatch(plain);
  const file = join(folder, "secret.key");
  expect(statSync(file).mode & 0o777).toBe(0o600);

  vi.stubEnv("TURNWISE_DATA_DIR", join(folder, "second"));
  await secureSecrets(url, true);
  expect(said.mock.lastCall[0]).toMatch(/3 saved secrets: it was given none.*TURNWISE_SECRET_KEY/);
  expect(knownKeys()).toEqual([]);
  useKey("w".repeat(32));
  await checkWorkerKey(url);
  expect(said.mock.lastCall[0]).toContain("3 saved secrets: TURNWISE_SECRET_KEY holds a different one");
  useKey(readFileSync(file, "utf8"));
  const opened = (await everyRow(url)).match(/sealed\.1\.[\w.-]+/g).map((each) => unseal(each));
  expect(opened.sort()).toEqual(["https://hooks.example/T1", "sk-old", "whsec_old"]);
});
