// npm run bench:live -- [intake|latency|kill] [MINUTES]: live turns against a running server. With no name, all three.
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { measureIntake } from "./live/intake";
import { measureKills } from "./live/kills";
import { measureLatency } from "./live/latency";
import { startServer } from "./server";

const BENCHMARKS = {
  intake: { measure: measureIntake, minutes: 10 },
  latency: { measure: measureLatency, minutes: 1 },
  kill: { measure: measureKills, minutes: 2 },
};

const [only, minutes] = process.argv.slice(2);
if (only && !Object.hasOwn(BENCHMARKS, only)) throw new Error(`Choose one of ${Object.keys(BENCHMARKS).join(", ")}.`);

for (const [name, benchmark] of Object.entries(BENCHMARKS)) {
  if (only && only !== name) continue;
  console.log(`${name}, ${process.env.BENCH_DATABASE_URL ? "PostgreSQL" : "embedded"}`);
  const folder = mkdtempSync(join(tmpdir(), "turnwise-bench-"));
  const rig = { server: await startServer(folder) };
  try {
    await benchmark.measure(rig, 60 * Number(minutes ?? benchmark.minutes));
  } finally {
    await rig.server.stop();
    rmSync(folder, { recursive: true });
  }
}
