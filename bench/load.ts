import { rmSync } from "node:fs";
import { join } from "node:path";
import { bareInsert } from "./bare-insert";
import { writeLog } from "./data";
import type { Server } from "./server";
import { show, time } from "./timing";

/** Keeps each file under the limit on uploads. */
const TURNS_A_FILE = 1_000_000;

/** From files to a classified dataset. A bare insert is timed on the first file only. */
export async function measureLoading(server: Server, id: string, turns: number): Promise<void> {
  const { owner, folder, database, standIn } = server;
  const log = join(folder, "log.jsonl");
  const spent = { bare: 0, upload: 0, import: 0 };
  standIn?.hold(true);
  for (let file = 0; file * TURNS_A_FILE < turns; file++) {
    const some = Math.min(TURNS_A_FILE, turns - file * TURNS_A_FILE);
    // Seeds 2 to 4 make the files that are added later.
    await writeLog(log, some, { seed: 1 + 10 * file });
    if (file === 0) spent.bare = ((await time(() => bareInsert(database, log))) * turns) / some;
    spent.upload += await time(() => owner.upload(id, log));
    spent.import += await time(() => owner.waitWhile(id, "importing"));
  }
  rmSync(log);
  standIn?.hold(false);
  const floor = turns > TURNS_A_FILE ? "at the first million's pace" : "of its turns";
  show("upload", spent.upload);
  show(
    "import",
    `${Math.round(spent.import)} ms, ${(spent.import / spent.bare).toFixed(1)} times a bare insert ${floor}`,
  );
  const classifier = standIn ? "the stand-in" : "builtin-fast";
  show(`classification with ${classifier}`, await time(() => owner.waitWhile(id, "classifying")));
  show("peak memory so far", server.peakMemory());
}
