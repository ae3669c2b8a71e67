import { cpSync, readFileSync, rmSync } from "node:fs";
import { build } from "esbuild";
import { writeInventory } from "./inventory.js";
import { root, run, sourceDigest, stampBuild } from "./steps.js";

process.chdir(root);
const sources = sourceDigest();
const { dependencies, optionalDependencies } = JSON.parse(readFileSync("package.json", "utf8"));

// Generating needs no schema engine, and naming any file as the engine stops Prisma from downloading one.
run("prisma", ["generate", "--no-hints"], { PRISMA_SCHEMA_ENGINE_BINARY: process.execPath });
run("next", ["build"], {}, { quiet: true });

rmSync("dist", { recursive: true, force: true });
cpSync(".next/standalone", "dist/app", { recursive: true, dereference: true });
cpSync(".next/static", "dist/app/.next/static", { recursive: true });
cpSync("public", "dist/app/public", { recursive: true });

await build({
  entryPoints: {
    cli: "cli/main.ts",
    database: "cli/processes/database.ts",
    worker: "cli/processes/worker.ts",
    guard: "cli/processes/guard.ts",
    web: "cli/processes/web.ts",
  },
  outdir: "dist",
  chunkNames: "chunks/[name]-[hash]",
  bundle: true,
  splitting: true,
  platform: "node",
  format: "esm",
  target: "node20",
  // Bundled CommonJS packages ask for Node's own modules this way.
  banner: {
    js: 'import { createRequire as makeRequire } from "node:module"; const require = makeRequire(import.meta.url);',
  },
  define: { "process.env.NODE_ENV": '"production"' },
  external: Object.keys({ ...dependencies, ...optionalDependencies }),
  logLevel: "warning",
});
await writeInventory();
stampBuild(sources);
