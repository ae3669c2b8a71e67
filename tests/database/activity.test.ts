import { expect, test } from "vitest";
import { listActivePeople, listActivity } from "@/lib/server/activity/list";
import { recordActivity } from "@/lib/server/activity/record";
import { addComment, deleteComment } from "@/lib/server/analytics/reports/comments";
import { deleteReport } from "@/lib/server/analytics/reports/edit";
import { exportReport } from "@/lib/server/analytics/reports/get";
import { createReport } from "@/lib/server/analytics/reports/save";
import { createShare, revokeShare } from "@/lib/server/analytics/reports/shares";
import { deleteDataset } from "@/lib/server/datasets/delete";
import { db } from "@/lib/server/db/client";
import { deleteKeptFile } from "@/lib/server/imports/change";
import { undoImport } from "@/lib/server/imports/undo";
import { createInvite, revokeInvite } from "@/lib/server/invites/manage";
import { changeMember } from "@/lib/server/members/change";
import { downloadScenario } from "@/lib/server/scenarios/download";
import { datasetFlagged, exported, newMember, newOwner } from "./workspace";

const turns = ["Is the room free?", "It is."].map((content, index) => ({ speaker: `agent${index}`, content }));
const read = (owner, filter = {}) => listActivity(owner, { page: 1, ...filter });

test("each act is logged once, and its entry outlives the person and the thing", async () => {
  const owner = await newOwner();
  const ed = await newMember(owner.workspaceId, "editor", "Ed");
  const id = await datasetFlagged(ed, [{ id: "c1", turns }]);
  const report = await createReport(ed, { datasetIds: [id] });
  const file = await db().import.findFirst({ where: { datasetId: id } });
  await revokeShare(ed, report.id, (await createShare(ed, report.id, { includeText: true })).id);
  await exportReport(ed, report.id, { includeText: false });
  await exported(ed, id);
  await downloadScenario(ed, "author-reviewer");
  await deleteComment(ed, report.id, (await addComment(ed, report.id, { text: "Hm." })).id);
  await Promise.allSettled([deleteReport(ed, report.id), deleteReport(ed, report.id)]);
  await deleteKeptFile(ed, id, file.id);
  await undoImport(ed, id, file.id, {});
  await deleteDataset(ed, id);
  await revokeInvite(owner, (await createInvite(owner, "viewer")).id);
  for (const role of ["viewer", "viewer", null]) await changeMember(owner, ed.userId, role);
  await db().user.delete({ where: { id: ed.userId } });

  const { entries } = await read(owner);
  expect(
    entries.reverse().map(({ actor, action, subject, detail }) => [actor.name, action, subject.name, detail]),
  ).toEqual([
    ["Ed", "report.shared", "Echoing in Logs", "Version 1, with conversation text, with no expiry."],
    ["Ed", "report.unshared", "Echoing in Logs", "Version 1, with conversation text, with no expiry."],
    ["Ed", "report.exported", "Echoing in Logs", "Version 1, without conversation text."],
    ["Ed", "dataset.exported", "Logs", "As JSONL."],
    ["Ed", "scenario.exported", "author-reviewer", null],
    ["Ed", "comment.deleted", "Echoing in Logs", null],
    ["Ed", "report.deleted", "Echoing in Logs", null],
    ["Ed", "file.deleted", "logs.jsonl", "In the dataset “Logs”."],
    ["Ed", "import.deleted", "logs.jsonl", "In the dataset “Logs”."],
    ["Ed", "dataset.deleted", "Logs", null],
    ["owner", "invite.made", "viewer", null],
    ["owner", "invite.revoked", "viewer", null],
    ["owner", "member.changed", ed.email, "From editor to viewer."],
    ["owner", "member.removed", ed.email, "Their role was viewer."],
  ]);
  expect((await read(owner, { kind: "exports", person: ed.userId })).total).toBe(3);
  expect((await read(owner, { kind: "exports", person: owner.userId })).total).toBe(0);
  expect(await listActivePeople(owner)).toContainEqual({ id: ed.userId, email: ed.email });
  expect((await read(await newOwner())).total).toBe(0);
});

test("an act that cannot be logged does not happen", async () => {
  const owner = await newOwner();
  const ed = await newMember(owner.workspaceId, "editor");
  // PostgreSQL refuses a NUL in text.
  await expect(changeMember({ ...owner, name: "\0" }, ed.userId, null)).rejects.toThrow();
  expect(await db().member.count({ where: { userId: ed.userId } })).toBe(1);
});

test("the log is paged, the latest first, and is for owners", async () => {
  const owner = await newOwner();
  for (let n = 0; n < 51; n++) await recordActivity(owner, db(), "dataset.exported", { id: "d", name: `${n}` });
  expect((await read(owner)).entries[0].subject.name).toBe("50");
  expect(await read(owner, { page: 9 })).toMatchObject({
    page: 2,
    pages: 2,
    total: 51,
    entries: [{ subject: { name: "0" } }],
  });
  await expect(read({ ...owner, role: "editor" })).rejects.toThrow("needs the owner role");
});
