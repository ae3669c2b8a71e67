import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { build, type Plugin } from "esbuild";
import { toClassifierInput } from "@/lib/classify/input";
import { loadClassifier } from "@/lib/classify/registry/load";
import { packageFile } from "@/lib/package-root";
import type { Conversation } from "@/lib/transcript/conversation";
import manifest from "@/package.json";
import { conversationsOf } from "../data";
import type { Recording } from "./classifier";

const FOLDER = packageFile(".cache", "stand-in");
const RECORDED = { conversations: 60, turns: 48 };

const swaps: Plugin = {
  name: "stand-in",
  setup({ onResolve }) {
    const swap = (filter: RegExp, importers: string, file: string) =>
      onResolve({ filter }, ({ importer }) =>
        importer.startsWith(packageFile(importers)) ? { path: packageFile("bench", "stand-in", file) } : undefined,
      );
    swap(/classify\/registry\/load$/, "lib/server/runs", "classifier.ts");
    swap(/vectors\/bases$/, "lib/server/runs/scorers.ts", "no-vectors.ts");
  },
};

/** Bundles the real worker around the stand-in classifier, and returns its file. */
export async function buildStandIn(): Promise<string> {
  mkdirSync(FOLDER, { recursive: true });
  writeFileSync(join(FOLDER, "recording.json"), JSON.stringify(await record()));
  await build({
    entryPoints: [packageFile("cli", "processes", "worker.ts")],
    outdir: FOLDER,
    bundle: true,
    splitting: true,
    platform: "node",
    format: "esm",
    banner: {
      js: 'import { createRequire as makeRequire } from "node:module"; const require = makeRequire(import.meta.url);',
    },
    define: { "process.env.NODE_ENV": '"production"' },
    external: Object.keys({ ...manifest.dependencies, ...manifest.optionalDependencies }),
    plugins: [swaps],
    logLevel: "warning",
  });
  return join(FOLDER, "worker.js");
}

async function record(): Promise<Recording> {
  const { id, version, thresholds, classify } = await loadClassifier("builtin-fast");
  const { conversations, turns } = RECORDED;
  const results = [];
  for (const conversation of conversationsOf(conversations * turns, { shortest: turns, longest: turns }))
    results.push(await classify(toClassifierInput(conversation as Conversation), {}));
  return { id, version, thresholds, results };
}
