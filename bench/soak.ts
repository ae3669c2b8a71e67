// npm run soak -- [KILLS]: kills its own web app, worker and database at random under load, and checks what was stored.
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { Command } from "commander";
import { randomLcg } from "d3-random";
import { count } from "@/lib/display";
import { connect } from "@/lib/server/db/connection";
import { closeDatabase, openDatabase } from "@/lib/server/db/lifecycle";
import { type Postgres, startPostgres } from "./postgres";
import { type Server, startServer } from "./server";
import { DAMAGE, findFaults } from "./soak/check";
import { type Load, startSoakLoad } from "./soak/load";
import { show } from "./timing";

const VICTIMS = ["web", "worker", "database"] as const;
const LONGEST_PAUSE_MS = 600;
/** So that a worker is killed at work, and not only while it starts. */
const WORKER_LIFE_MS = 4000;
const PATIENCE_MS = 120_000;

const program = new Command("npm run soak --")
  .argument("[kills]", "how many times to kill a process", "200")
  .option("--seed <number>", "decides the data, the victims and the pauses", "1")
  .option("--embedded", "use the embedded database, and not a throwaway PostgreSQL")
  .parse();
const options = program.opts<{ seed: string; embedded?: true }>();
const [kills, seed] = [Number(program.processedArgs[0]), Number(options.seed)];
if (![kills, seed].every((number) => Number.isInteger(number) && number > 0))
  program.error("The kills and the seed are whole numbers above 0.");

async function waitUntil(what: string, isSo: () => boolean | Promise<boolean>, load: Load): Promise<void> {
  for (const until = Date.now() + PATIENCE_MS; !(await isSo()); await sleep(50)) {
    // Throws if a request was refused outright.
    await Promise.race([load.done, undefined]);
    if (Date.now() > until) throw new Error(`After ${PATIENCE_MS / 1000} s, it is still not so that ${what}.`);
  }
}

async function killAtRandom(server: Server, postgres: Postgres | undefined, load: Load): Promise<void> {
  const random = randomLcg(seed);
  const killed = { web: 0, worker: 0, database: 0 };
  let workerKilledAt = 0;
  for (let done = 1; done <= kills; done++) {
    const victim = VICTIMS[Math.floor(random() * VICTIMS.length)] as (typeof VICTIMS)[number];
    if (victim === "worker") await sleep(Math.max(0, workerKilledAt + WORKER_LIFE_MS - Date.now()));
    await sleep(random() * LONGEST_PAUSE_MS);
    if (victim === "database" && postgres) await postgres.kill().then(postgres.start);
    else {
      await waitUntil(`the ${victim} runs`, () => server.children().some(({ name }) => name === victim), load);
      await server.kill(victim);
    }
    if (victim === "worker") workerKilledAt = Date.now();
    killed[victim]++;
    // Two, since the answer to one may have been on its way.
    const wanted = load.acknowledged.verdicts.length + 2;
    await waitUntil("the server takes requests again", () => load.acknowledged.verdicts.length >= wanted, load);
    if (done % 20 === 0 || done === kills) show("killed", VICTIMS.map((name) => `${name} ${killed[name]}`).join(", "));
  }
}

async function soak(server: Server, postgres: Postgres | undefined): Promise<boolean> {
  const stopping = new AbortController();
  const load = await startSoakLoad(server, seed, stopping.signal);
  load.done.catch(() => {});
  await killAtRandom(server, postgres, load).finally(() => stopping.abort());
  await load.done;
  const { files, liveTurns, retries } = load.tally();
  const verdicts = load.acknowledged.verdicts.length;
  show("acknowledged", `${count(files)} files, ${count(liveTurns)} live turns, ${count(verdicts)} verdicts`);
  show("requests that failed, and were sent again", count(retries));
  for (const id of Object.values(load.datasets)) {
    const isIdle = async () => !["importing", "classifying"].includes(await sleep(250, id).then(server.owner.statusOf));
    await waitUntil("all is imported and classified", isIdle, load);
  }

  await openDatabase(server.database);
  const database = await connect(server.database);
  try {
    const faults = Object.entries(await findFaults(server.owner, database, load));
    for (const [name, found] of faults) show(name, count(found));
    if (faults.some(([, found]) => found > 0)) return false;

    for (const statement of Object.values(DAMAGE)) await database.query(statement);
    const planted = await findFaults(server.owner, database, load);
    const missed = Object.keys(DAMAGE).filter((name) => !planted[name]);
    show("damage planted afterwards that the checks missed", missed.join(", ") || "none");
    return missed.length === 0;
  } finally {
    await database.end();
    await closeDatabase();
  }
}

console.log(`${kills} kills, seed ${seed}, ${options.embedded ? "embedded" : "PostgreSQL"}`);
const started = Date.now();
const folder = mkdtempSync(join(tmpdir(), "turnwise-soak-"));
const postgres = options.embedded ? undefined : await startPostgres();
let server: Server | undefined;
try {
  // Never BENCH_DATABASE_URL: it kills and damages only a database of its own making.
  server = await startServer(folder, { databaseUrl: postgres?.url ?? "" });
  const passed = await soak(server, postgres);
  console.log(`${passed ? "Passed" : "FAILED"} after ${Math.round((Date.now() - started) / 1000)} s.`);
  process.exitCode = passed ? 0 : 1;
} finally {
  await server?.stop();
  await postgres?.stop();
  rmSync(folder, { recursive: true });
}
