import { PrismaPg } from "@prisma/adapter-pg";
import { expect, onTestFinished, test, vi } from "vitest";
import { createDataset } from "@/lib/server/datasets/create";
import { db } from "@/lib/server/db/client";
import { PrismaClient } from "@/lib/server/db/generated/client";
import { importNextFile } from "@/lib/server/imports/process";
import { startQueues } from "@/lib/server/jobs/queues";
import { logError } from "@/lib/server/log";
import { startMetrics } from "@/lib/server/metrics/registry";
import { cleanBooking, many } from "../support/conversations";
import { newOwner, upload, work } from "./workspace";

const scrape = startMetrics();
const metrics = async () =>
  Object.fromEntries(
    [...(await scrape()).matchAll(/^turnwise_(\S+) (\S+)$/gm)].map(([, name, n]) => [name, Number(n)]),
  );

function heardLines() {
  const log = vi.spyOn(process.stderr, "write").mockReturnValue(true);
  onTestFinished(() => log.mockRestore());
  return () => log.mock.calls.map(([line]) => JSON.parse(line));
}

test("depth and lag follow a file through its queues", async () => {
  const owner = await newOwner();
  const { id } = await createDataset(owner, { name: "Payroll" });
  await upload(owner, id, many(3, cleanBooking));
  await db().import.updateMany({ where: { datasetId: id }, data: { createdAt: new Date(Date.now() - 3_600_000) } });
  const waiting = await metrics();
  expect(waiting).toMatchObject({ database_up: 1, 'queue_depth{queue="import-small"}': 1 });
  expect(waiting['queue_lag_seconds{queue="import-small"}'] / 3600).toBeCloseTo(1, 1);
  await importNextFile();
  expect(await metrics()).toMatchObject({ 'queue_depth{queue="import-small"}': 0, 'queue_depth{queue="classify"}': 3 });
  await work();
  expect(await metrics()).toMatchObject({
    'queue_depth{queue="classify"}': 0,
    'queue_lag_seconds{queue="classify"}': 0,
  });
  await db().result.updateMany({ where: { run: { datasetId: id } }, data: { state: "failed" } });
  expect((await metrics())['failed{work="conversations"}']).toBe(3);
});

test("a queue's errors are counted, without their words", async () => {
  heardLines();
  onTestFinished(startQueues({ flaky: [() => Promise.reject(new Error("Payroll"))] }));
  await expect.poll(async () => (await metrics())['job_errors_total{queue="flaky"}']).toBeGreaterThan(0);
  expect(await scrape()).not.toContain("Payroll");
});

test("an outage is logged as one line, and other errors keep their stacks", async () => {
  const lines = heardLines();
  const connectionString = `postgresql://postgres@localhost/postgres?host=${import.meta.dirname}`;
  const away = new PrismaClient({ adapter: new PrismaPg({ connectionString }) });
  const queries = [away.dataset.count(), away.$queryRaw`SELECT 1`, away.$transaction(async () => {})];
  await Promise.all(queries.map((query) => query.catch((error) => logError("request failed", error))));
  await db().$queryRaw`SELECT 1 / 0`.catch((error) => logError("request failed", error));
  expect(lines().map(({ event, stack }) => [event, Boolean(stack)])).toEqual([
    ["the database is not answering", false],
    ["request failed", true],
  ]);
  expect((await metrics())['errors_total{cause="database_down"}']).toBe(3);
});
