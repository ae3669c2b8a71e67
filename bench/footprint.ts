// npm run bench:footprint -- [TURNS] [--unfinished]: a first start as a newcomer has it, with the embedded database and the
// default classifier. Prints the time to store one file, and each process's memory. Linux only.
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { parseArgs } from "node:util";
import { sum } from "d3-array";
import { count } from "@/lib/display";
import { writeLog } from "./data";
import { startServer } from "./server";
import { show, time } from "./timing";

const SAMPLE_MS = 250;
const POLL_MS = 100;
const REST_MS = 20_000;

const { values, positionals } = parseArgs({ allowPositionals: true, options: { unfinished: { type: "boolean" } } });
const turns = Number(positionals[0] ?? 20_000);

/** RSS counts a page that processes share, such as Node's own code, in each of them. PSS divides it among them. */
type Held = { name: string; rss: number; pss: number }[];

/** Of a process and all below it, in MB. */
function heldBy(pid: number | string): Held {
  const read = (file: string) => readFileSync(`/proc/${pid}/${file}`, "utf8");
  const rollup = read("smaps_rollup");
  const megabytes = (field: string) => Number(rollup.match(`\n${field}:\\s*(\\d+)`)?.[1]) / 1024;
  const name = read("cmdline").match(/(database|worker|guard|turnwise)\.js/)?.[1] ?? "web";
  const below = read(`task/${pid}/children`).match(/\d+/g) ?? [];
  return [{ name, rss: megabytes("Rss"), pss: megabytes("Pss") }, ...below.flatMap(heldBy)];
}

const total = (held: Held) => ({ name: "all", rss: sum(held, ({ rss }) => rss), pss: sum(held, ({ pss }) => pss) });
const describe = (held: Held) =>
  [...held, total(held)].map(({ name, rss, pss }) => `${name} ${Math.round(rss)}/${Math.round(pss)}`).join(", ");

const folder = mkdtempSync(join(tmpdir(), "turnwise-bench-"));
const log = join(folder, "log.jsonl");
await writeLog(log, turns);
const { owner, pid, peakMemory, stop } = await startServer(folder);
let peak = heldBy(pid);
const sampling = setInterval(() => {
  const held = heldBy(pid);
  if (total(held).rss > total(peak).rss) peak = held;
}, SAMPLE_MS);
try {
  console.log(`${count(turns)} turns. Memory is RSS/PSS in MB.`);
  show("at the start", describe(peak));
  const { id } = await owner.json("POST", "/datasets", { name: "Bench" });
  const uploaded = await time(() => owner.upload(id, log));
  const imported = await time(async () => {
    while ((await owner.statusOf(id)) === "importing") await sleep(POLL_MS);
  });
  show("upload", uploaded);
  show("stored, from the upload's first byte", uploaded + imported);
  show("once stored", describe(heldBy(pid)));
  // Classifying takes minutes, and its memory is level after the first batches.
  if (values.unfinished) await sleep(REST_MS);
  else show("classified", await time(() => owner.waitWhile(id, "classifying")));
  await owner.read(`/datasets/${id}`);
  if (!values.unfinished) await sleep(REST_MS);
  show(values.unfinished ? "while classifying" : "at rest", describe(heldBy(pid)));
  show("at the peak of all together", describe(peak));
  show("each one's own peak RSS, its start included", peakMemory());
} finally {
  clearInterval(sampling);
  await stop();
  rmSync(folder, { recursive: true });
}
