import { execFile, spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";
import { leanEnvironment } from "@/cli/processes/memory";
import { embeddedDatabase } from "@/cli/server/database";
import { packageFile } from "@/lib/package-root";
import { keepDailyBackup } from "@/lib/server/backups/daily";
import { runningEmbeddedUrl } from "@/lib/server/db/lifecycle";
import { createClient } from "./client";
import { childrenOf } from "./processes";
import { startStandIn } from "./stand-in/worker";

const BIN = packageFile("bin", "turnwise.js");

export type Server = Awaited<ReturnType<typeof startServer>>;

interface ServerOptions {
  /** The product's own, one with the stand-in classifier, or none. */
  worker?: "real" | "stand-in" | "none";
  databaseUrl?: string;
}

/** The built product on a folder of its own, or on BENCH_DATABASE_URL, which must be a database to throw away. */
export async function startServer(
  folder: string,
  { worker = "real", databaseUrl = process.env.BENCH_DATABASE_URL }: ServerOptions = {},
) {
  // `serve` runs the embedded database only beside its own worker.
  const embedded = worker !== "real" && !databaseUrl ? embeddedDatabase(folder) : undefined;
  await embedded?.child.start();
  const env = {
    ...leanEnvironment(Boolean(embedded)),
    PORT: "0",
    HOST: "",
    TURNWISE_URL: "",
    TURNWISE_DATA_DIR: folder,
    DATABASE_URL: embedded?.url ?? databaseUrl ?? "",
  };
  const flags = worker === "real" ? [] : ["--no-worker"];
  const child = spawn("node", [BIN, "serve", ...flags], { env, stdio: ["ignore", "pipe", "inherit"] });
  const url = String((await once(child.stdout, "data"))[0]).match(/http:\S+/)?.[0] ?? "";
  // A command finds the embedded database by its folder, as a user's does. Given the address, a backup would make no copy.
  const operator = { env: { ...env, DATABASE_URL: databaseUrl ?? "" } };
  const command = async (...args: string[]) =>
    (await promisify(execFile)("node", [BIN, ...args], operator)).stdout.trim();
  const member = async (name: string) => createClient(url, await command("token", "--email", `${name}@example.com`));
  const database = env.DATABASE_URL || ((await runningEmbeddedUrl(folder)) ?? "");
  const standIn = worker === "stand-in" ? await startStandIn(env) : undefined;
  // With today's made, no backup falls in the middle of a measurement.
  if (!env.DATABASE_URL) await keepDailyBackup(database, join(folder, "backups"));

  const children = () => [...childrenOf(child.pid), ...(standIn ? childrenOf(process.pid) : [])];

  function memoryBy(field: RegExp): string {
    const kilobytes = (pid: number) => Number(readFileSync(`/proc/${pid}/status`, "utf8").match(field)?.[1]);
    return children()
      .map(({ pid, name }) => `${name} ${Math.round(kilobytes(pid) / 1024)} MB`)
      .sort()
      .join(", ");
  }

  /** `kill -9` for one child, which the server restarts, or for "all" with the server itself. */
  async function kill(victim: string): Promise<void> {
    const doomed = children().filter(({ name }) => victim === "all" || name === victim);
    const exited = victim === "all" && child.kill("SIGKILL") && once(child, "exit");
    for (const { pid } of doomed) process.kill(pid, "SIGKILL");
    await exited;
  }

  return {
    folder,
    pid: child.pid as number,
    database,
    env,
    standIn,
    command,
    member,
    owner: await member("owner"),
    memory: () => memoryBy(/VmRSS:\s*(\d+)/),
    peakMemory: () => memoryBy(/VmHWM:\s*(\d+)/),
    children,
    kill,
    async stop(): Promise<void> {
      await Promise.all([standIn?.stop(), child.kill("SIGINT") && once(child, "exit")]);
      await embedded?.child.stop();
    },
  };
}
