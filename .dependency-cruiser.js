// Imports point down these lists. What shares a row may import its neighbours, as long as no folders form a cycle.
// A name is a folder or a file of the list's own folder. "*" is every other folder, and anything else unlisted is an error.
const LAYERS = {
  "": [["app", "cli"], ["components"], ["lib"]],
  "lib/": [
    ["server"],
    ["api"],
    ["findings", "report", "review", "evaluate", "monitor", "experiment", "otlp", "why"],
    ["classify", "trend"],
    ["import"],
    ["llm", "stats", "mask"],
    ["transcript", "labels"],
    ["*.ts"],
  ],
  "lib/server/": [["worker.ts"], ["analytics"], ["*"], ["jobs"], ["query"], ["access", "db"], ["*.ts"]],
  "lib/classify/": [["registry"], ["*"], ["*.ts"]],
  "lib/import/": [
    ["conversations"],
    ["formats"],
    ["traces"],
    ["nested"],
    ["drafts"],
    ["shape"],
    ["messages"],
    ["records"],
    ["text"],
    ["files"],
    ["*.ts"],
  ],
};

function layerRules(folder, rows) {
  const named = rows.flat().filter((name) => !name.startsWith("*"));
  const exactly = (name) => (name.endsWith(".ts") ? `${name}$` : `${name}/`);
  const others = `(?!${named.map(exactly).join("|")})`;
  const pattern = (name) => ({ "*": `${others}[^/]+/`, "*.ts": `${others}[^/]+$` })[name] ?? exactly(name);
  const paths = (names) => names.map((name) => `^${folder}${pattern(name)}`);
  const upward = rows.slice(1).map((row, above) => ({
    name: "imports-point-down",
    from: { path: paths(row) },
    to: { path: paths(rows.slice(0, above + 1).flat()) },
  }));
  const unlisted = { name: "folder-has-no-layer", from: {}, to: { path: `^${folder}`, pathNot: paths(rows.flat()) } };
  return folder ? [...upward, unlisted] : upward;
}

const packages = (...names) => names.map((name) => `(^|/)node_modules/(@types/)?${name}/`);

const rules = [
  ...Object.entries(LAYERS).flatMap(([folder, rows]) => layerRules(folder, rows)),
  { name: "no-cycle-between-folders", scope: "folder", from: {}, to: { circular: true } },
  { name: "import-not-found", from: {}, to: { couldNotResolve: true, path: "^(@/|\\.)" } },
  { name: "app-and-cli-are-apart", from: { path: "^(app|cli)/" }, to: { path: "^(app|cli)/", pathNot: "^$1/" } },
  { name: "lib-knows-no-react", from: { path: "^lib/" }, to: { path: packages("next", "react", "react-dom") } },
  {
    name: "only-db-opens-the-database",
    from: { pathNot: "^lib/server/db/" },
    to: { path: packages("pg", "@prisma", "@electric-sql") },
  },
  {
    name: "call-a-verb-not-the-database",
    from: { pathNot: "^lib/server/" },
    to: { path: "^lib/server/db/", pathNot: "^lib/server/db/(lifecycle|embedded/(server|copy))\\.ts$" },
  },
  {
    name: "components-take-only-types-from-the-server",
    from: { path: "^components/" },
    to: { path: "^lib/server/", dependencyTypesNot: ["type-only"] },
  },
  {
    // A report written to a file is drawn by the same components as its page.
    name: "cli-draws-only-reports",
    from: { path: "^cli/" },
    to: { path: "^components/", pathNot: "^components/report-document/to-html\\.tsx$" },
  },
];

/** @type {import("dependency-cruiser").IConfiguration} */
export default {
  forbidden: rules.map((rule) => ({ ...rule, severity: "error" })),
  options: {
    tsConfig: { fileName: "tsconfig.json" },
    // Imports of types count too.
    tsPreCompilationDeps: true,
    doNotFollow: { path: ["node_modules", "^lib/server/db/generated/"] },
    enhancedResolveOptions: { exportsFields: ["exports"], conditionNames: ["import", "node", "default"] },
  },
};
