import { readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { gunzipSync, gzipSync } from "node:zlib";
import { afterAll, expect, inject, onTestFinished, test } from "vitest";
import { embeddedDatabase } from "@/cli/server/database";
import { keepDailyBackup } from "@/lib/server/backups/daily";
import { jsonl, parseJsonl, twoVariants } from "../support/conversations";
import { copyOf, discard, serveCopy, setUpFirstOwner } from "../support/servers";
import { firstTeam, PASSWORD } from "../support/team";
import { client, command, commandWith, newDataFolder, serve } from "../support/turnwise";

const [scratch, restored] = [newDataFolder(), newDataFolder()];
// The team moves to an empty PostgreSQL if there is one, and otherwise to another embedded database.
const target = { DATABASE_URL: process.env.TEST_RESTORE_DATABASE_URL ?? "" };
afterAll(() => {
  for (const folder of [scratch, restored]) rmSync(folder, { recursive: true });
});

test("what was uploaded by command is backed up without the judge's key, and restored whole or not at all", async () => {
  const { server, site } = await serveCopy(inject("template"));
  onTestFinished(() => discard(server));
  await setUpFirstOwner(site.url);
  const { owner } = firstTeam(site);
  const { token } = await owner.json("POST", "/api/v1/tokens", { name: "Upload" });
  const [log, backup, damaged] = ["log.jsonl", "team.gz", "damaged.gz"].map((name) => join(scratch, name));
  writeFileSync(log, jsonl(twoVariants()));
  const address = await commandWith(
    { TURNWISE_TOKEN: token },
    scratch,
    "upload",
    log,
    "--server",
    server.url,
    "--tag",
    "night=1",
    "--wait",
  );
  const id = address.split("/").at(-1);
  const exported = async (api) => parseJsonl(await (await api.send("GET", `/api/v1/datasets/${id}/export`)).text());
  const [{ turns, metadata }] = await exported(owner);
  expect(metadata.night).toBe("1");
  await owner.json("PUT", `/api/v1/turns/${turns[4].id}/verdicts/echoing`, { value: "yes", note: "Two\nlines" });
  await owner.json("PUT", "/api/v1/judge", { baseUrl: `${server.url}/unused`, model: "m", apiKey: "sk-secret" });
  const report = await owner.json("POST", "/api/v1/reports", { datasetIds: [id] });
  const share = await owner.json("POST", `/api/v1/reports/${report.id}/shares`);

  await owner.json("POST", "/api/v1/runs", { datasetIds: [id], classifier: "tuned" });
  await owner.waitFor(id);

  await expect(command(restored, "backup", backup)).rejects.toThrow("holds no Turnwise data");
  for (const other of [log, restored])
    await expect(command(server.folder, "backup", other)).rejects.toThrow("left alone");
  await command(server.folder, "backup", backup);
  await command(server.folder, "backup", backup);
  const text = gunzipSync(readFileSync(backup)).toString();
  expect(text).not.toMatch(/sk-secret|session-secret|# Session/);
  for (const [changed, cause] of [
    [text.slice(0, -5), "cut off"],
    [text.replace('"migrations":[', '"migrations":["9999_later",'), "newer Turnwise"],
    [text.replace('"format":1', '"format":2'), "newer Turnwise"],
  ]) {
    writeFileSync(damaged, gzipSync(changed));
    await expect(commandWith(target, restored, "restore", damaged)).rejects.toThrow(cause);
  }
  await expect(command(server.folder, "restore", backup)).rejects.toThrow("empty database");
  await commandWith(target, restored, "restore", backup);

  const moved = await serve(restored, target);
  onTestFinished(() => moved.stop());
  const after = client(moved.url, token);
  expect(await exported(after)).toEqual(await exported(owner));
  const resultsOf = async (api) => (await api.json("GET", `/api/v1/datasets/${id}`)).results;
  expect(await resultsOf(after)).toEqual(await resultsOf(owner));
  for (const path of ["/api/v1/classifiers", `/api/v1/datasets/${id}/questions?label=echoing&wait=false`])
    expect(await after.json("GET", path)).toEqual(await owner.json("GET", path));
  expect(await (await after.send("GET", new URL(share.url).pathname)).text()).toContain("flagged less often");
  await after.json("POST", "/api/session", { email: owner.email, password: PASSWORD });
  await after.json("PUT", `/api/v1/turns/${turns[4].id}/verdicts/echoing`, { value: "no" });
  expect((await exported(after))[0].turns[4].verdicts).toMatchObject([{ value: "no" }]);
});

test("three daily backups are kept", async () => {
  const folder = join(scratch, "daily");
  const source = copyOf(inject("template"));
  const { child, url } = embeddedDatabase(source);
  onTestFinished(() => child.stop().then(() => rmSync(source, { recursive: true })));
  await child.start();
  for (const day of [1, 2, 2, 3, 4]) await keepDailyBackup(url, folder, new Date(`2030-01-0${day}`));
  expect(readdirSync(folder).map((name) => name.slice(8, 10))).toEqual(["02", "03", "04"]);
});
