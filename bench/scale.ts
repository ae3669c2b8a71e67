// npm run bench -- [TURNS…]: times a running server at each size. BENCH_DATABASE_URL names a PostgreSQL to use.
import { existsSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { Command } from "commander";
import { count } from "@/lib/display";
import { measureLoading } from "./load";
import { measureAtRest, measureDuringImport } from "./requests";
import { measureReviewers } from "./reviewers";
import { type Server, startServer } from "./server";
import { waitForSummaries } from "./summaries";
import { measureTeaching } from "./teaching";
import { show, time } from "./timing";
import { measureTranscripts } from "./transcripts";
import { measureBackup, measureDeletion, measureUndo } from "./waits";

/** What is timed on the loaded dataset, in this order. */
const STEPS: Record<string, (server: Server, id: string, turns: number) => Promise<void>> = {
  export: async ({ owner }, id) => show("export", await time(() => owner.read(`/api/v1/datasets/${id}/export`))),
  reads: measureAtRest,
  teaching: measureTeaching,
  reviewers: measureReviewers,
  backup: measureBackup,
  "during-import": measureDuringImport,
  transcripts: measureTranscripts,
  undo: (server, _, turns) => measureUndo(server, turns),
  deletion: measureDeletion,
};

const program = new Command("npm run bench --")
  .argument("[turns...]", "the sizes to measure (100000 and 1000000)")
  .option("--stand-in", "deal out recorded scores in place of classifying, and leave out teaching")
  .option("--only <steps>", `after loading, only these: ${Object.keys(STEPS).join(",")}, or none`)
  .option("--keep", "keep the loaded data")
  .option("--reuse", "skip loading, and use the data that --keep left")
  .parse();
const { standIn, only, keep, reuse } = program.opts<{ standIn?: true; only?: string; keep?: true; reuse?: true }>();
const sizes = program.args.length > 0 ? program.args.map(Number) : [100_000, 1_000_000];
if (!sizes.every((turns) => Number.isInteger(turns) && turns > 0)) program.error("A size is a whole number of turns.");
const usual = Object.keys(STEPS).filter((name) => !(standIn && name === "teaching"));
const chosen = only?.split(",") ?? usual.filter((name) => !((keep || reuse) && name === "deletion"));
const unknown = chosen.find((name) => name !== "none" && !usual.includes(name));
if (unknown !== undefined) program.error(`--only takes ${usual.join(", ")} or none, not "${unknown}".`);
const kind = process.env.BENCH_DATABASE_URL ? "PostgreSQL" : "embedded";

function folderFor(turns: number): string {
  if (!keep && !reuse) return mkdtempSync(join(tmpdir(), "turnwise-bench-"));
  const folder = join(tmpdir(), `turnwise-bench-${kind}-${turns}`);
  if (reuse && !existsSync(join(folder, "dataset-id")))
    program.error(`Nothing is kept in ${folder}. Use --keep first.`);
  if (!reuse) rmSync(folder, { recursive: true, force: true });
  mkdirSync(folder, { recursive: true });
  return folder;
}

async function measure(server: Server, turns: number): Promise<void> {
  const note = join(server.folder, "dataset-id");
  const id = reuse ? readFileSync(note, "utf8") : await server.owner.newDataset("Bench");
  if (!reuse) await measureLoading(server, id, turns);
  writeFileSync(note, id);
  show("summaries stored, after a further", await time(() => waitForSummaries(server.database, id)));
  for (const [name, step] of Object.entries(STEPS)) if (chosen.includes(name)) await step(server, id, turns);
  show("peak memory at the end", server.peakMemory());
}

for (const turns of sizes) {
  console.log(`${count(turns)} turns, ${kind}`);
  const folder = folderFor(turns);
  const server = await startServer(folder, { worker: standIn ? "stand-in" : "real" });
  try {
    await measure(server, turns);
  } finally {
    await server.stop();
    if (keep || reuse) show("kept", folder);
    else rmSync(folder, { recursive: true });
  }
}
