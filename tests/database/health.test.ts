import { expect, test } from "vitest";
import { db } from "@/lib/server/db/client";
import { whyUnavailable } from "@/lib/server/health/check";
import { whyUnwritable } from "@/lib/server/health/writable";

test("a database with room is healthy, and the trial write leaves nothing behind", async () => {
  const answers = await Promise.all([whyUnwritable(), whyUnwritable()]);
  expect([...answers, await whyUnavailable()]).toEqual([null, null, null]);
  expect(await db().$queryRaw`SELECT tablename::text FROM pg_tables WHERE tablename LIKE 'turnwise_health%'`).toEqual(
    [],
  );
});
