import { once } from "node:events";
import { existsSync } from "node:fs";
import { rename, rm } from "node:fs/promises";
import { Worker } from "node:worker_threads";
import { PGlite, type PGliteOptions } from "@electric-sql/pglite";

// PGlite's mmap writes zeros over all 128 MB of shared buffers. This way a buffer takes memory only once it is used.
const startParams = [...PGlite.defaultStartParams, "-c", "shared_memory_type=sysv"];

const CREATE = `
  const { workerData: { library, folder, options } } = require("node:worker_threads");
  import(library).then(({ PGlite }) => PGlite.create(folder, options)).then((database) => database.close());`;

export async function open(folder: string): Promise<PGlite> {
  if (!existsSync(folder)) await create(folder);
  const database = await PGlite.create(folder, { startParams });
  await database.exec("SET TIME ZONE 'UTC'");
  return database;
}

/** Made aside and renamed, so that a kill during the first start leaves nothing half made. */
async function create(folder: string): Promise<void> {
  const draft = `${folder}.new`;
  await rm(draft, { recursive: true, force: true });
  const options: PGliteOptions = {
    startParams,
    postgresqlconf: ["max_wal_size = 64MB", "min_wal_size = 32MB"],
  };
  const workerData = { library: import.meta.resolve("@electric-sql/pglite"), folder: draft, options };
  // It starts PostgreSQL several times over. A thread gives all that memory back as it ends.
  const [code] = await once(new Worker(CREATE, { eval: true, execArgv: [], workerData }), "exit");
  if (code !== 0) throw new Error(`Making it ended with code ${code}`);
  await rename(draft, folder);
}
