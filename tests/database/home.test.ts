import { expect, test } from "vitest";
import { verdictHandlers } from "@/app/api/_handlers/verdicts";
import { headline } from "@/components/home/headline";
import { nextStep } from "@/components/home/next-step";
import { waitingWork } from "@/components/home/waiting";
import { getDirectory } from "@/lib/server/analytics/home/directory";
import { getHome } from "@/lib/server/analytics/home/get";
import { createReport, refreshReport } from "@/lib/server/analytics/reports/save";
import { createDataset } from "@/lib/server/datasets/create";
import { getDataset, scopeOf } from "@/lib/server/datasets/get";
import { db } from "@/lib/server/db/client";
import { importNextFile } from "@/lib/server/imports/process";
import { appendTurns } from "@/lib/server/live/append";
import { recordVerdict } from "@/lib/server/verdicts/record";
import { openingLabel } from "@/lib/server/verdicts/triage";
import { cleanBooking, echoingBooking, many } from "../support/conversations";
import { readAll, startAudit } from "./audit-support";
import { datasetFlagged, exported, newMember, newOwner, upload, work } from "./workspace";

const BOOKINGS = [...many(2, echoingBooking, "hit"), ...many(6, cleanBooking, "clean")];
const rowFor = async (actor) => (await getHome(actor)).datasets[0];
const stepFor = async (actor) => nextStep(await rowFor(actor), actor).text;
const waitingFor = async (actor) => waitingWork(await getHome(actor), actor).map(({ text }) => text);

async function newTeam() {
  const owner = await newOwner();
  const [reviewer, viewer] = [
    await newMember(owner.workspaceId, "reviewer"),
    await newMember(owner.workspaceId, "viewer"),
  ];
  const id = await datasetFlagged(owner, BOOKINGS);
  const flagged = (await exported(owner, id)).slice(0, 2).map(({ turns }) => turns[4].id);
  return { owner, reviewer, viewer, id, flagged };
}

test("live turns are a dataset's last change, and outdate its report", async () => {
  const owner = await newOwner();
  const id = await datasetFlagged(owner, BOOKINGS);
  await createReport(owner, { datasetIds: [id] });
  await appendTurns(owner, id, { conversation: "live", turns: [{ speaker: "guest", content: "Hello" }] });
  expect(await rowFor(owner)).toMatchObject({ lastChange: { what: "Turns came" }, report: { isStale: true } });
});

test("the next step follows the dataset's state and the reader's role", async () => {
  const { owner, reviewer, viewer, id, flagged } = await newTeam();
  const steps = () => Promise.all([owner, reviewer, viewer].map(stepFor));
  expect(await steps()).toEqual(["Make a report", "Triage the flags", "Read the findings"]);
  expect(headline((await getHome(viewer)).datasets)).toMatch(/^Echoing in Logs .* 25% of 8 classified/);

  const report = await createReport(owner, { datasetIds: [id] });
  for (const turn of flagged) await recordVerdict(reviewer, turn, "echoing", { value: "yes" });
  expect(await steps()).toEqual(["Check it with an audit", "Read the report", "Read the report"]);
  expect((await rowFor(owner)).lastChange.what).toBe("Verdict given");

  const auditId = await startAudit(owner, id, [reviewer], { size: 8, groupBy: "none" });
  expect(await steps()).toEqual(["Follow the audit", "Read for the audit", "Read the report"]);
  await readAll(reviewer, auditId);
  expect(await stepFor(owner)).toBe("Refresh the report");
  await refreshReport(owner, report.id);
  expect(await stepFor(owner)).toBe("Read the report");

  await recordVerdict(owner, flagged[0], "echoing", { value: "no" });
  expect(await stepFor(owner)).toBe("Settle 1 dispute");
  expect([await waitingFor(owner), await waitingFor(reviewer)]).toEqual([["Logs has 1 dispute to settle."], []]);
  expect(await getDirectory(viewer)).toMatchObject({
    datasets: [{ id }],
    reports: [{ id: report.id, name: report.title }],
    audits: [{ id: auditId, name: "Audit of Logs" }],
  });
  const stranger = await newOwner();
  expect(await getHome(stranger)).toEqual({ datasets: [], alerts: [], readings: [] });
  expect(await getDirectory(stranger)).toEqual({ datasets: [], reports: [], audits: [], experiments: [] });
});

test("what someone has to read blind counts in none of their rates or disputes, and in everyone else's", async () => {
  const { owner, reviewer, viewer, id, flagged } = await newTeam();
  const editor = await newMember(owner.workspaceId, "editor");
  await recordVerdict(owner, flagged[0], "echoing", { value: "no" });
  await recordVerdict(reviewer, flagged[0], "echoing", { value: "yes" });
  await startAudit(owner, id, [editor], { size: 8, groupBy: "none" });
  const whole = { rates: { classified: 8, flagged: { echoing: 2 } }, disputes: 1, hidden: 0 };
  expect(await rowFor(viewer)).toMatchObject(whole);
  const { rates, disputes, hidden } = await rowFor(editor);
  expect([rates, disputes, hidden]).toEqual([{ classified: 0, flagged: {}, flags: 0 }, 0, 8]);
  expect(await waitingFor(editor)).toEqual(["You have 8 conversations to read blind in Logs."]);
  expect(await rowFor(viewer)).toMatchObject(whole);
});

test("rates follow new files, and failed or stopped work waits for an editor", async () => {
  const { owner, reviewer, id } = await newTeam();
  const { runId } = await rowFor(owner);
  await upload(owner, id, [cleanBooking("late")]);
  expect(await stepFor(owner)).toBe("Watch the progress");
  await work();
  expect((await rowFor(owner)).rates.classified).toBe(9);

  const judging = { runId, baseUrl: "", model: "m", labels: [], cap: {}, usage: {}, stopped: "It reached its cap." };
  await db().judging.create({ data: judging });
  const broken = await createDataset(owner, { name: "Broken" });
  expect(await stepFor(owner)).toBe("Add files");
  await upload(owner, broken.id, ["{}"]);
  await importNextFile();
  expect(await stepFor(owner)).toBe("See what failed");
  expect(await waitingFor(owner)).toEqual([
    "1 file could not be imported into Broken.",
    "The judge's run on Logs has stopped.",
  ]);
  expect(await waitingFor(reviewer)).toEqual([]);
});

test("triage opens on the core labels, unless none is flagged", async () => {
  const owner = await newOwner();
  const opened = async (flagsOf) => {
    const id = await datasetFlagged(owner, [echoingBooking("one")], flagsOf);
    const label = await openingLabel(owner, scopeOf(await getDataset(owner, id)));
    const request = { actor: owner, params: { id }, query: { order: "score", label } };
    return [label, (await verdictHandlers["GET /api/v1/datasets/{id}/triage"](request)).total];
  };
  expect(await opened((turn) => turn.labels ?? ["repetition_loop"])).toEqual(["core", 1]);
  expect(await opened((turn) => (turn.labels ? ["repetition_loop"] : []))).toEqual([undefined, 1]);
});
