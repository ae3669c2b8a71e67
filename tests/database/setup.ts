import { fork } from "node:child_process";
import { once } from "node:events";
import { rmSync } from "node:fs";
import { packageFile } from "@/lib/package-root";
import { embeddedUrl, newSocketFolder, openDatabase } from "@/lib/server/db/lifecycle";
import { newDataFolder } from "../support/turnwise";

/** One real database for all the files: the embedded one, or the PostgreSQL at TEST_DATABASE_URL. */
export default async function setup() {
  // Or a key would be made in the home folder.
  process.env.TURNWISE_SECRET_KEY = "a key for tests and for nothing else";
  if (process.env.TEST_DATABASE_URL) return openDatabase(process.env.TEST_DATABASE_URL);
  const folder = newDataFolder();
  const sockets = newSocketFolder(folder);
  // From its sources, as is the code under test, so that no build is needed.
  const child = fork(packageFile("cli", "processes", "database.ts"), [folder, sockets], {
    execArgv: ["--import", "tsx"],
  });
  const [report] = await Promise.race([once(child, "message"), once(child, "exit")]);
  if (!child.connected || report.error) throw new Error(`The database did not start: ${report?.error ?? report}`);
  await openDatabase(embeddedUrl(sockets));
  return async () => {
    child.disconnect();
    await once(child, "exit");
    rmSync(folder, { recursive: true });
  };
}
