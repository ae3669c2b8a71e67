import { BACKGROUND_APPLICATION, closeDatabase } from "@/lib/server/db/lifecycle";
import { startWorker } from "@/lib/server/worker";
import { runAsChild } from "./lifecycle";
import { forwardOccurrences } from "./occurrences";

process.env.PGAPPNAME = BACKGROUND_APPLICATION;

forwardOccurrences();

await runAsChild(async () => {
  const stop = startWorker();
  return async () => {
    stop();
    await closeDatabase();
  };
});
