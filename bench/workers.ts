// npm run bench:workers -- [WORKERS…]: how classifying speeds up with workers, behind two web processes on one PostgreSQL.
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { Command } from "commander";
import { range, sum } from "d3-array";
import { count } from "@/lib/display";
import { type Connection, connect } from "@/lib/server/db/connection";
import { writeLog } from "./data";
import { startPostgres } from "./postgres";
import { cpuSeconds } from "./processes";
import { type Server, startServer } from "./server";
import { type StandIn, startStandIn } from "./stand-in/worker";
import { show, time } from "./timing";

const FILES = 4;
/** Twice the workers that bring less than this have met a limit. */
const LEAST_GAIN = 1.2;

const program = new Command("npm run bench:workers --")
  .argument("[workers...]", "how many to try (1, 2, 4 and so on to 32, while it helps)")
  .option("--wait <ms>", "how long the classifier waits for each turn", "0.5")
  .option("--turns <number>", "turns to classify for each worker, counting 12 workers at most", "10000")
  .parse();
const [waitMs, turnsEach] = [Number(program.opts().wait), Number(program.opts().turns)];
const asked = program.args.map(Number).sort((a, b) => a - b);
if (!(waitMs >= 0) || ![turnsEach, ...asked].every((number) => Number.isInteger(number) && number > 0))
  program.error("Workers and --turns are whole numbers above 0, and --wait is 0 or more.");

const folder = mkdtempSync(join(tmpdir(), "turnwise-bench-"));
// With BENCH_DATABASE_URL the database can have a machine of its own, though its processor time is then unknown.
const postgres = process.env.BENCH_DATABASE_URL ? undefined : await startPostgres();
const databaseUrl = postgres?.url ?? process.env.BENCH_DATABASE_URL ?? "";
const webs: Server[] = [];
const workers: (StandIn & { done: { scored: number } })[] = [];

async function addWorker({ env }: Server): Promise<void> {
  const done = { scored: 0 };
  workers.push({ ...(await startStandIn(env, { waitMs, onScored: () => done.scored++ })), done });
}

/** Sends files to the web processes by turns, and waits until any of the workers has imported them. */
async function newDatasetOf(turns: number): Promise<string> {
  const { owner } = webs[0] as Server;
  const id = await owner.newDataset(`${workers.length} workers`);
  for (const file of range(FILES)) {
    const log = join(folder, "log.jsonl");
    await writeLog(log, Math.floor((turns + file) / FILES), { seed: 100 * workers.length + file });
    await webs[file % webs.length]?.owner.upload(id, log);
  }
  await owner.waitWhile(id, "importing");
  return id;
}

/** Returns turns a second. */
async function measure(database: Connection): Promise<number> {
  const turns = turnsEach * Math.min(workers.length, 12);
  for (const worker of workers) {
    worker.hold(true);
    worker.done.scored = 0;
  }
  const id = await newDatasetOf(turns);
  const results = `"Result" WHERE "runId" = (SELECT "currentRunId" FROM "Dataset" WHERE id = $1)`;
  const ask = async (value: string) => (await database.query(`SELECT ${value} AS value`, [id])).rows[0].value;
  // Lets the run be prepared, and every idle worker look for work.
  while (await ask(`EXISTS (SELECT FROM "Run" WHERE "datasetId" = $1 AND version IS NULL)`)) await sleep(50);
  await sleep(600);

  const cpu = () => ({ database: postgres?.cpuSeconds() ?? 0, workers: sum(workers, ({ pid }) => cpuSeconds(pid)) });
  const before = cpu();
  const ms = await time(async () => {
    for (const worker of workers) worker.hold(false);
    while (await ask(`EXISTS (SELECT FROM ${results} AND state = 'pending')`)) await sleep(50);
  });
  const after = cpu();
  const used = (part: keyof typeof before) => after[part] - before[part];
  const cores = (part: keyof typeof before) => `${part} ${((1000 * used(part)) / ms).toFixed(2)}`;

  const scored = sum(workers, ({ done }) => done.scored);
  const claimedAgain: number = await ask(`(SELECT count(*)::int FROM ${results} AND attempts > 1)`);
  const { conversations, results: states } = await (webs.at(-1) as Server).owner.json("GET", `/datasets/${id}`);
  const twice = scored - states.classified;
  const rate = (1000 * turns) / ms;
  console.log(`${workers.length} ${workers.length === 1 ? "worker" : "workers"}, ${count(turns)} turns`);
  show("throughput", `${count(Math.round(rate))} turns/s`);
  show("shares", workers.map(({ done }) => `${Math.round((100 * done.scored) / scored)}%`).join(" "));
  show(
    "conversations",
    `${states.classified} of ${conversations} classified, ${twice} scored twice, ${claimedAgain} claimed again`,
  );
  show("cores busy", postgres ? `${cores("database")}, ${cores("workers")}` : cores("workers"));
  if (postgres)
    show("turns for a second of the database's processor time", count(Math.round(turns / used("database"))));
  if (twice !== 0 || states.classified !== conversations) process.exitCode = 1;
  return rate;
}

try {
  for (const name of ["first", "second"])
    webs.push(await startServer(join(folder, name), { worker: "none", databaseUrl }));
  const database = await connect(databaseUrl);
  let best = 0;
  for (const wanted of asked.length > 0 ? asked : [1, 2, 4, 8, 16, 32]) {
    await Promise.all(range(wanted - workers.length).map(() => addWorker(webs[0] as Server)));
    const rate = await measure(database);
    if (asked.length === 0 && wanted >= 4 && rate < LEAST_GAIN * best) break;
    best = Math.max(best, rate);
  }
  await database.end();
} finally {
  await Promise.all([...workers, ...webs].map(({ stop }) => stop()));
  await postgres?.stop();
  rmSync(folder, { recursive: true });
}
