import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import type { Client } from "./client";
import { writeLog } from "./data";
import type { Server } from "./server";
import { p95, repeatedP95, show, time } from "./timing";

const SEARCHES = {
  "words in one turn": "Ref 77-3.",
  "a phrase in no turn": "that is not what we have here",
  "a word in some conversations": "price",
  "a word in all of them": "the",
  "two characters in no turn": "zq",
};

const TABLE_VIEWS = [
  "show=flagged",
  "label=echoing",
  "status=unreviewed",
  "role=buyer",
  "sort=time",
  "sort=turns",
  "sort=id",
];

/** The dataset page arrives in parts, each known by a piece of its HTML. */
const PARTS = { table: 'id="conversations"', findings: 'id="findings"' };

async function timeView({ call }: Client, path: string): Promise<string> {
  const started = performance.now();
  const elapsed = () => `${Math.round(performance.now() - started)} ms`;
  const arrived = new Map<string, string>();
  let html = "";
  const write = (chunk: Uint8Array) => {
    html += Buffer.from(chunk).toString("latin1");
    for (const [part, mark] of Object.entries(PARTS))
      if (!arrived.has(part) && html.includes(mark)) arrived.set(part, elapsed());
  };
  await (await call("GET", path)).body?.pipeTo(new WritableStream({ write }));
  return [...arrived, ["all", elapsed()]].map((each) => each.join(" ")).join(", ");
}

/** What someone does all day. Each takes a number up to 1, and does something else for each. */
async function everyday({ json, read }: Client, id: string) {
  const { pages, rows } = await json("GET", `/datasets/${id}/conversations`);
  const api = `/api/v1/datasets/${id}`;
  let saved = 0;
  return Object.entries<(progress: number) => Promise<unknown>>({
    "dataset page": () => read(`/datasets/${id}`),
    "a page of the table": (progress) => read(`${api}/conversations?page=${Math.ceil(progress * pages)}`),
    "a filtered page of the table": (progress) =>
      read(
        `${api}/conversations?${TABLE_VIEWS[Math.round(progress * 40) % TABLE_VIEWS.length]}&page=${Math.ceil(progress * 20)}`,
      ),
    "next review items": () => read(`${api}/triage`),
    "saving a verdict": () =>
      json("PUT", `/turns/${rows[saved % rows.length].id}-0/verdicts/echoing`, { value: "no", note: `${saved++}` }),
  });
}

/** A process loads a page's code when it is first asked for, whatever the dataset's size, so that is timed apart. */
async function measureFirstPage({ owner, folder }: Server): Promise<void> {
  const log = join(folder, "first.jsonl");
  await writeLog(log, 500, { seed: 4 });
  const id = await owner.newDataset("First");
  await owner.upload(id, log);
  await owner.waitWhile(id, "importing", "classifying");
  show("the first page after a start, of 500 turns", await timeView(owner, `/datasets/${id}`));
  await owner.call("DELETE", `/api/v1/datasets/${id}`);
}

export async function measureAtRest(server: Server, id: string): Promise<void> {
  const { owner } = server;
  await measureFirstPage(server);
  const view = (query = {}) => timeView(owner, `/datasets/${id}?${new URLSearchParams(query)}`);
  show("dataset page, first view", await view());
  for (const [name, work] of await everyday(owner, id)) show(`${name}, p95`, await repeatedP95(work));
  for (const [name, q] of Object.entries(SEARCHES)) {
    show(`search for ${name}`, await view({ q }));
    show("its second page", await view({ q, page: "2" }));
  }
  show("Quality", await time(() => owner.read(`/api/v1/datasets/${id}/quality`)));
  for (const which of ["first", "second"])
    show(`unreviewed flags, ${which} view`, await view({ status: "unreviewed" }));
  show("one role's clean conversations", await view({ role: "customer", show: "clean" }));
  for (const query of ["", "role=buyer"])
    show(query ? "Trends of one role" : "Trends", await time(() => owner.read(`/datasets/${id}/trends?${query}`)));
  const report = () => owner.json("POST", "/reports", { datasetIds: [id] });
  show("report", await time(report));
  const behind = `/reports/${(await report()).id}/turns?group=fix`;
  show("the turns behind a number in a report", await time(() => owner.json("GET", behind)));
}

/** Adds a large file to the dataset, which is classified as it arrives, and meanwhile a small one to another. */
export async function measureDuringImport({ owner, folder }: Server, id: string): Promise<void> {
  const [large, small] = [join(folder, "large.jsonl"), join(folder, "small.jsonl")];
  await writeLog(large, 200_000, { seed: 2 });
  await writeLog(small, 500, { seed: 3 });
  const steps = (await everyday(owner, id)).map(([name, work]) => ({ name, work, times: [] as number[] }));
  const other = await owner.newDataset("Small");
  await owner.upload(id, large);
  const smallUpload = time(() =>
    owner.upload(other, small).then(() => owner.waitWhile(other, "importing", "classifying")),
  );
  for (let round = 0; (await owner.statusOf(id)) === "importing"; round++) {
    for (const { work, times } of steps) times.push(await time(() => work(((round % 10) + 1) / 10)));
    await sleep(500);
  }
  for (const { name, times } of steps) show(`${name} during an import, p95 of ${times.length}`, p95(times));
  show("500 turns uploaded and classified meanwhile", await smallUpload);
  await owner.call("DELETE", `/api/v1/datasets/${id}/work`);
}
