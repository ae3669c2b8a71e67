// Most libraries are bundled into dist/, so package.json has them as devDependencies, which audits of production skip.
// This lists all that runs in production as a package of its own, in the form that npm and other scanners read.
import { existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { isBuiltin } from "node:module";
import { join } from "node:path";
import { build } from "esbuild";

export const INVENTORY = "dist/inventory";

const ENTRY_POINTS = ["app/**/*.ts", "app/**/*.tsx", "proxy.ts", "cli/main.ts", "cli/processes/*.ts"];
/** Next's compiler and image library, which the build leaves out. */
const NOT_SHIPPED = /^(@next\/swc-.*|sharp)$/;
/** Only the tests ask for it, but Next bundles this optional peer once it is installed. */
const TAKEN_BY_NEXT = ["@opentelemetry/api"];

export async function writeInventory() {
  const { packages } = JSON.parse(readFileSync("package-lock.json", "utf8"));
  const { name, version, license, dependencies, optionalDependencies } = packages[""];
  const direct = [
    ...new Set([
      ...(await importedPackages()),
      ...TAKEN_BY_NEXT,
      ...Object.keys({ ...dependencies, ...optionalDependencies }),
    ]),
  ].sort();
  const shipped = withDependencies(packages, direct);
  const manifest = {
    name: `${name}-production`,
    version,
    license,
    dependencies: Object.fromEntries(direct.map((name) => [name, shipped[`node_modules/${name}`].version])),
  };
  const lock = { name: manifest.name, version, lockfileVersion: 3, packages: { "": manifest, ...shipped } };

  mkdirSync(INVENTORY, { recursive: true });
  writeFileSync(join(INVENTORY, "package.json"), JSON.stringify(manifest, null, 2));
  writeFileSync(join(INVENTORY, "package-lock.json"), JSON.stringify(lock, null, 2));
  writeFileSync(join(INVENTORY, "LICENSES.txt"), Object.entries(shipped).map(notice).join("\n\n"));
}

async function importedPackages() {
  const { metafile } = await build({
    entryPoints: ENTRY_POINTS,
    bundle: true,
    splitting: true,
    format: "esm",
    platform: "node",
    jsx: "automatic",
    packages: "external",
    outdir: INVENTORY,
    write: false,
    metafile: true,
    logLevel: "error",
  });
  return Object.values(metafile.outputs)
    .flatMap(({ imports }) => imports)
    .filter(({ external, path }) => external && !isBuiltin(path))
    .map(({ path }) => path.split("/", path.startsWith("@") ? 2 : 1).join("/"));
}

/** The lock file's entries for these packages and all that they need, by folder. */
function withDependencies(packages, names) {
  const found = new Map();
  const add = (name, from) => {
    if (NOT_SHIPPED.test(name)) return;
    const folder = locate(packages, name, from);
    if (found.has(folder)) return;
    const {
      dev,
      devOptional,
      optional,
      peer,
      peerDependencies = {},
      peerDependenciesMeta,
      ...entry
    } = packages[folder];
    const peers = Object.entries(peerDependencies).filter(([name]) => !peerDependenciesMeta?.[name]?.optional);
    found.set(folder, { ...entry, peerDependencies: Object.fromEntries(peers) });
    const needs = { ...entry.dependencies, ...entry.optionalDependencies, ...Object.fromEntries(peers) };
    for (const need of Object.keys(needs)) add(need, folder);
  };
  for (const name of names) add(name, "");
  return Object.fromEntries([...found.keys()].sort().map((folder) => [folder, found.get(folder)]));
}

/** As Node does: in the package's own node_modules, and then in each one above it. */
function locate(packages, name, from) {
  const folder = `${from && `${from}/`}node_modules/${name}`;
  if (folder in packages) return folder;
  if (!from) throw new Error(`${name} runs in production, and package-lock.json does not have it.`);
  return locate(packages, name, from.replace(/\/?node_modules\/(@[^/]+\/)?[^/]+$/, ""));
}

export function packageName(folder) {
  return folder.split("node_modules/").at(-1);
}

function notice([folder, { version, license = "see below" }]) {
  const files = existsSync(folder) ? readdirSync(folder, { withFileTypes: true }) : [];
  const texts = files
    .filter((file) => file.isFile() && /^(licen[cs]e|notice|copying)/i.test(file.name))
    .map((file) => readFileSync(join(folder, file.name), "utf8").trim());
  return [`==== ${packageName(folder)} ${version} (${license})`, ...texts].join("\n\n");
}
