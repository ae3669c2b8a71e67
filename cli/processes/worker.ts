import { BACKGROUND_APPLICATION, closeDatabase } from "@/lib/server/database";
import { startWorker } from "@/lib/server/work/worker";
import { runAsChild } from "./lifecycle";

process.env.PGAPPNAME = BACKGROUND_APPLICATION;

await runAsChild(async () => {
  const stop = await startWorker();
  return async () => {
    stop();
    await closeDatabase();
  };
});
