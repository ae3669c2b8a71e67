import type { ResponseOf } from "@/lib/api/client";
import { day } from "@/lib/display";
import { connectPath, datasetPath, withQuery } from "@/lib/paths";
import { hasRole, type Role } from "@/lib/roles";

export type Directory = ResponseOf<"GET /api/v1/directory">;

/** It leads to an address, or presses one of the page's own controls. */
export type Command = { name: string; hint?: string } & ({ href: string } | { control: HTMLElement });

export interface CommandGroup {
  heading: string;
  commands: Command[];
}

type Page = [name: string, href: string, needs: Role];

const PAGES: Page[] = [
  ["Datasets", "/", "viewer"],
  ["Experiments", "/experiments", "viewer"],
  ["Scenarios", "/scenarios", "viewer"],
  ["Audits", "/audits", "viewer"],
  ["Reports", "/reports", "viewer"],
  ["Labels", "/labels", "viewer"],
  ["Settings", "/settings", "viewer"],
  ["Endpoints", "/settings#endpoints", "editor"],
  ["Activity log", "/settings/activity", "owner"],
  ["Upload logs", "/", "editor"],
  ["New report", "/reports/new", "editor"],
  ["New experiment", "/experiments/new", "editor"],
  ["Red-team an agent", "/experiments/new?kind=suite", "editor"],
  ["New scenario", "/scenarios/new", "editor"],
  ["New audit", "/audits/new", "editor"],
  ["New label", "/labels/edit", "editor"],
];

function pagesOf(id: string): Page[] {
  const path = datasetPath(id);
  return [
    ["Overview", path, "viewer"],
    ["Trends", `${path}/trends`, "viewer"],
    ["Monitors and alerts", `${path}/trends#monitors`, "viewer"],
    ["Triage", `${path}/triage`, "reviewer"],
    ["Disputes", `${path}/disputes`, "viewer"],
    ["Quality", `${path}/quality`, "viewer"],
    ["Runs", `${path}/runs`, "viewer"],
    ["Connect", connectPath(id), "editor"],
    ["Teach it", `${path}/teach`, "reviewer"],
    ["Ask an LLM judge", `${path}/judge`, "editor"],
    ["Try a fix", `${path}/fix`, "editor"],
    ["Start an audit", withQuery("/audits/new", { datasets: id }), "editor"],
    ["Make a report", withQuery("/reports/new", { datasets: id }), "editor"],
  ];
}

interface Situation {
  role: Role;
  pathname: string;
  search: string;
  directory?: Directory;
  /** The controls of the page, and of the account's menu. */
  onPage: Command[];
  account: Command[];
}

/** All that the reader may do from here and that holds every word of the search, nearest first. */
export function findCommands({ role, pathname, search, directory, onPage, account }: Situation): CommandGroup[] {
  const words = search.toLowerCase().split(/\s+/).filter(Boolean);
  const allowed = (pages: Page[], hint?: string): Command[] =>
    pages.filter(([, , needs]) => hasRole({ role }, needs)).map(([name, href]) => ({ name, href, hint }));
  const without = (shown: Command[], commands: Command[]) =>
    commands.filter(({ name }) => !shown.some((each) => each.name === name));
  const listed = (kind: keyof Directory) =>
    (directory?.[kind] ?? []).map(({ id, name, createdAt }) => ({
      name,
      href: `/${kind}/${id}`,
      hint: day(createdAt),
    }));
  const current = /^\/datasets\/([^/]+)/.exec(pathname)?.[1];
  // One word would match the same tab of every dataset.
  const others = words.length > 1 ? (directory?.datasets ?? []).filter(({ id }) => id !== current) : [];
  const pages = without(onPage, allowed(PAGES));

  const matches = (text: string) => words.every((word) => text.toLowerCase().includes(word));
  const groups: CommandGroup[] = [
    { heading: "This dataset", commands: current ? without(onPage, allowed(pagesOf(current))) : [] },
    { heading: "On this page", commands: onPage },
    { heading: "Datasets", commands: listed("datasets") },
    { heading: "Go to", commands: pages },
    { heading: "Experiments", commands: listed("experiments") },
    { heading: "Reports", commands: listed("reports") },
    { heading: "Audits", commands: listed("audits") },
    { heading: "Account", commands: without(pages, account) },
  ].map(({ heading, commands }) => ({ heading, commands: commands.filter(({ name }) => matches(name)) }));
  const elsewhere = others
    .filter(({ name }) => !matches(name))
    .flatMap(({ id, name }) => allowed(pagesOf(id), name))
    .filter(({ name, hint }) => !matches(name) && matches(`${name} ${hint}`));
  return [...groups, { heading: "In other datasets", commands: elsewhere }].filter(
    ({ commands }) => commands.length > 0,
  );
}

/**
 * The buttons, links and menu items inside elements marked `data-commands`. Reading them off the page means that the
 * palette offers just what the page does, under the same conditions.
 */
export function controlsIn(area: "page" | "account"): Command[] {
  const controls = document.querySelectorAll<HTMLElement>(
    `[data-commands=${area}] :is(a[href], button:enabled):not([aria-haspopup=menu])`,
  );
  return [...controls]
    .map((control) => ({ control, name: (control.getAttribute("aria-label") ?? control.textContent ?? "").trim() }))
    .filter(({ name }) => name);
}
