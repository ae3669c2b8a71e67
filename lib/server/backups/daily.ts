import { mkdir, readdir, rm } from "node:fs/promises";
import { join } from "node:path";
import { hasRoomToOpen } from "../db/embedded/space";
import { writeBackup } from "./write";

const KEPT = 3;

type Source = (write: (url: string) => Promise<void>) => Promise<void>;

/** Writes today's backup if there is none, and then removes the oldest. `from` may have a copy read in place of `url`. */
export async function keepDailyBackup(
  url: string,
  folder: string,
  now = new Date(),
  from: Source = (write) => write(url),
): Promise<void> {
  await mkdir(folder, { recursive: true, mode: 0o700 });
  const today = `${now.toISOString().slice(0, 10)}.turnwise.gz`;
  const names = (await readdir(folder)).filter((name) => /^\d{4}-\d\d-\d\d\.turnwise\.gz/.test(name));
  if (names.includes(today)) return;
  await from((source) =>
    writeBackup(source, join(folder, today), async () => {
      if (!(await hasRoomToOpen(folder)))
        throw new Error("The disk is nearly full, and the database needs what is left.");
    }),
  );
  const kept = names
    .filter((name) => name.endsWith(".gz"))
    .sort()
    .slice(1 - KEPT);
  for (const name of names) if (!kept.includes(name)) await rm(join(folder, name), { force: true });
}
