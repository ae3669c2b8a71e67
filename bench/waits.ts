import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { connect } from "@/lib/server/db/connection";
import { newId } from "@/lib/server/ids";
import { writeLog } from "./data";
import type { Server } from "./server";
import { show, time } from "./timing";

const PAUSE_MS = 50;
const MOST_TURNS_UNDONE = 1_000_000;

/** Another member reads and writes something small, again and again, until `work` is done. */
async function showLongestWait(server: Server, what: string, work: () => Promise<unknown>): Promise<void> {
  const other = await server.member("bystander");
  const id = await server.owner.newDataset("Bystander");
  const ask = () => time(() => other.call("PATCH", `/api/v1/datasets/${id}`, JSON.stringify({ name: newId() })));
  await ask();
  let [isDone, longest] = [false, 0];
  const asking = async () => {
    for (; !isDone; await sleep(PAUSE_MS)) longest = Math.max(longest, await ask());
  };
  const [took] = await Promise.all([time(work).finally(() => (isDone = true)), asking()]);
  show(what, took);
  show(`longest wait of another user during ${what}`, longest);
}

export function measureBackup(server: Server): Promise<void> {
  return showLongestWait(server, "backup", () => server.command("backup", join(server.folder, "all.gz")));
}

/** Of a file that it imports for the purpose. */
export async function measureUndo(server: Server, turns: number): Promise<void> {
  const { owner, folder } = server;
  const log = join(folder, "undone.jsonl");
  await writeLog(log, Math.min(turns, MOST_TURNS_UNDONE));
  const id = await owner.newDataset("Undone");
  const file = await (await owner.upload(id, log)).json();
  await owner.waitWhile(id, "importing");
  await showLongestWait(server, "undo of an import", () =>
    owner.call("DELETE", `/api/v1/datasets/${id}/imports/${file.id}`),
  );
  await owner.call("DELETE", `/api/v1/datasets/${id}`);
}

/** Until the worker has removed the dataset's last row. */
export async function measureDeletion(server: Server, id: string): Promise<void> {
  const database = await connect(server.database);
  await showLongestWait(server, "deletion of the dataset", async () => {
    show("request to delete the dataset", await time(() => server.owner.call("DELETE", `/api/v1/datasets/${id}`)));
    while ((await database.query('SELECT FROM "Dataset" WHERE id = $1', [id])).rowCount) await sleep(250);
  }).finally(() => database.end());
}
