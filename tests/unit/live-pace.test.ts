import { expect, test } from "vitest";
import { giveWayToLive, paced } from "@/lib/server/runs/live-pace";

test.for([true, false])("a file waits for a batch of live turns, and goes on after it (fails: %s)", async (fails) => {
  const seen: string[] = [];
  const job = paced(async () => {
    await new Promise(setImmediate);
    seen.push("live");
    if (fails) throw new Error("The database is away.");
    return true;
  });
  const batch = job(new AbortController().signal).catch(() => false);
  await giveWayToLive();
  seen.push("file");
  expect([await batch, seen]).toEqual([!fails, ["live", "file"]]);
});
