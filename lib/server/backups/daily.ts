import { mkdir, readdir, rm } from "node:fs/promises";
import { join } from "node:path";
import { hasRoomToOpen } from "../db/embedded/space";
import { writeBackup } from "./write";

const KEPT = 3;

/** Writes today's backup if there is none, and then removes the oldest. */
export async function keepDailyBackup(url: string, folder: string, now = new Date()): Promise<void> {
  await mkdir(folder, { recursive: true, mode: 0o700 });
  const today = `${now.toISOString().slice(0, 10)}.turnwise.gz`;
  const names = (await readdir(folder)).filter((name) => /^\d{4}-\d\d-\d\d\.turnwise\.gz/.test(name));
  if (names.includes(today)) return;
  await writeBackup(url, join(folder, today), async () => {
    if (!(await hasRoomToOpen(folder)))
      throw new Error("The disk is nearly full, and the database needs what is left.");
  });
  const kept = names
    .filter((name) => name.endsWith(".gz"))
    .sort()
    .slice(1 - KEPT);
  for (const name of names) if (!kept.includes(name)) await rm(join(folder, name), { force: true });
}
