import { rmSync } from "node:fs";
import { embeddedDatabase } from "@/cli/server/database";
import { openDatabase } from "@/lib/server/db/lifecycle";
import { newDataFolder } from "../support/turnwise";

/** One real database for all the files: the embedded one, or the PostgreSQL at TEST_DATABASE_URL. */
export default async function setup() {
  // Or a key would be made in the home folder.
  process.env.TURNWISE_SECRET_KEY = "a key for tests and for nothing else";
  if (process.env.TEST_DATABASE_URL) return openDatabase(process.env.TEST_DATABASE_URL);
  const folder = newDataFolder();
  const { child, url } = embeddedDatabase(folder);
  await child.start();
  await openDatabase(url);
  return async () => {
    await child.stop();
    rmSync(folder, { recursive: true });
  };
}
