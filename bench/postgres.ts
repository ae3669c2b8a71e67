import { type ChildProcess, execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { chownSync, existsSync, mkdtempSync, readdirSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { max } from "d3-array";
import { connect } from "@/lib/server/db/connection";
import { childPids, cpuSeconds } from "./processes";

const DEBIAN_FOLDER = "/usr/lib/postgresql";
const START_MS = 60_000;

export type Postgres = Awaited<ReturnType<typeof startPostgres>>;

function programs(): string {
  const newest = existsSync(DEBIAN_FOLDER) ? max(readdirSync(DEBIAN_FOLDER), Number) : undefined;
  const folder = process.env.BENCH_POSTGRES_BIN ?? join(DEBIAN_FOLDER, `${newest}`, "bin");
  if (existsSync(join(folder, "initdb"))) return folder;
  throw new Error("PostgreSQL's initdb was not found. Install PostgreSQL, or name its folder in BENCH_POSTGRES_BIN.");
}

/** A throwaway PostgreSQL with the default settings but for connections. It listens only on a socket in its own folder. */
export async function startPostgres() {
  const bin = programs();
  const folder = mkdtempSync(join(tmpdir(), "turnwise-postgres-"));
  // It refuses to run as root.
  const idOf = (flag: string) => Number(execFileSync("id", [flag, "postgres"]));
  const account = process.getuid?.() === 0 ? { uid: idOf("-u"), gid: idOf("-g") } : undefined;
  if (account) chownSync(folder, account.uid, account.gid);
  const options = { ...account, cwd: folder };
  execFileSync(join(bin, "initdb"), ["-D", "data", "-U", "postgres", "-A", "trust", "-E", "UTF8", "-N"], options);
  const url = `postgresql://postgres@localhost/postgres?host=${folder}`;
  let server: ChildProcess | undefined;
  const isRunning = () => server?.exitCode === null && server.signalCode === null;

  /** After a kill it may refuse to start, until the last of its old processes has gone. */
  async function start(): Promise<void> {
    const settings = ["-D", "data", "-k", folder, "-c", "listen_addresses=", "-c", "max_connections=400"];
    for (const until = Date.now() + START_MS; Date.now() < until; await sleep(100)) {
      if (!isRunning()) server = spawn(join(bin, "postgres"), settings, { ...options, stdio: "ignore" });
      const connection = await connect(url).catch(() => undefined);
      if (connection) return connection.end();
    }
    throw new Error(`The PostgreSQL in ${folder} did not start.`);
  }

  /** `kill -9` for all of its processes. */
  async function kill(): Promise<void> {
    if (!server || !isRunning()) return;
    // Stopped, it neither starts nor reaps a child, so every id that is listed stays its own.
    server.kill("SIGSTOP");
    await sleep(10);
    for (const pid of childPids(server.pid)) process.kill(pid, "SIGKILL");
    server.kill("SIGKILL");
    await once(server, "exit");
  }

  await start();
  return {
    url,
    start,
    kill,
    cpuSeconds: () => cpuSeconds(server?.pid),
    async stop(): Promise<void> {
      if (server && isRunning() && server.kill("SIGQUIT")) await once(server, "exit");
      rmSync(folder, { recursive: true });
    },
  };
}
