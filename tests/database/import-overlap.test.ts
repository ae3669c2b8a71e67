import { range, rollup } from "d3-array";
import { expect, test } from "vitest";
import { cancelWork } from "@/lib/server/datasets/cancel-work";
import { createDataset } from "@/lib/server/datasets/create";
import { deleteDataset } from "@/lib/server/datasets/delete";
import { getDataset } from "@/lib/server/datasets/get";
import { db } from "@/lib/server/db/client";
import { tagImport } from "@/lib/server/imports/change";
import { importNextFile } from "@/lib/server/imports/process";
import { rereadImport } from "@/lib/server/imports/reread";
import { traceNextImport } from "@/lib/server/imports/trace";
import { previewUndo, undoImport } from "@/lib/server/imports/undo";
import { uploadFile } from "@/lib/server/imports/upload";
import { recordVerdict } from "@/lib/server/verdicts/record";
import { echoingBooking, jsonl } from "../support/conversations";
import { inChunks } from "../unit/import-support";
import { startAudit } from "./audit-support";
import { exported, newMember, newOwner, upload, work } from "./workspace";

const talk = (number) => ({ id: `c${number}`, turns: [{ speaker: "a", content: `Is room ${number} free?` }] });
const talks = (from, to) => range(from, to).map(talk);

async function newDataset() {
  const owner = await newOwner();
  const { id } = await createDataset(owner, { name: "Logs" });
  const add = async (records, tags) => {
    const file = await uploadFile(owner, id, { filename: "logs.jsonl", bytes: inChunks(jsonl(records)), tags });
    await importNextFile();
    return file.id;
  };
  const groups = async () => {
    const records = await exported(owner, id);
    expect((await getDataset(owner, id)).conversations).toBe(records.length);
    const sizes = rollup(
      records,
      (group) => group.length,
      ({ metadata }) => metadata.arm ?? "none",
    );
    return Object.fromEntries(sizes);
  };
  const tag = (file, tags) => tagImport(owner, id, file, { tags });
  const undo = (file) => undoImport(owner, id, file, { withVerdicts: false });
  return { owner, id, add, groups, tag, undo };
}

test("a conversation stays, with its scores and verdicts, while any import holds it", async () => {
  const { owner, id, add, undo } = await newDataset();
  const monday = await add(talks(0, 20));
  const tuesday = await add(talks(0, 30));
  await work();
  await recordVerdict(owner, (await exported(owner, id))[0].turns[0].id, "echoing", { value: "yes" });
  const before = await exported(owner, id);
  expect(await previewUndo(owner, id, monday)).toEqual({
    deleted: 0,
    kept: 20,
    shortened: 0,
    verdicts: 0,
    audited: false,
  });
  expect(await previewUndo(owner, id, tuesday)).toMatchObject({ deleted: 10, kept: 20, verdicts: 0 });

  await rereadImport(owner, id, monday, { mapping: {}, remember: false, withVerdicts: false });
  await work();
  expect(await exported(owner, id)).toEqual(before);
  await undo(monday);
  expect(await exported(owner, id)).toEqual(before);
  expect((await getDataset(owner, id)).imports).toMatchObject([{ added: 30, turns: 30, duplicates: 0 }]);
  expect(await previewUndo(owner, id, tuesday)).toMatchObject({ deleted: 30, kept: 0, verdicts: 1 });
});

test("files that are tagged differently each keep their whole group", async () => {
  const { add, groups } = await newDataset();
  await add(talks(0, 30), { arm: "before", model: "small" });
  await add(talks(20, 50), { arm: "after" });
  await add(talks(0, 30), { model: "small", arm: "before" });
  expect(await groups()).toEqual({ before: 30, after: 30 });
});

test("later tags make two of a shared conversation, and one again, with its flags and latest verdict", async () => {
  const { owner, id, add, tag } = await newDataset();
  const [first, second] = [await add([echoingBooking("a")]), await add([echoingBooking("a")])];
  await work();
  const judge = (record, value) => recordVerdict(owner, record.turns[0].id, "echoing", { value });
  const [original] = await exported(owner, id);
  await judge(original, "yes");
  await judge(original, "no");
  const flags = () => db().flag.count({ where: { result: { run: { datasetId: id } } } });
  const flagsOfOne = await flags();
  expect(flagsOfOne).toBeGreaterThan(0);

  await tag(first, { arm: "before" });
  const two = await exported(owner, id);
  const findings = ({ turns }) => turns.map(({ id: _, ...turn }) => turn);
  expect(two.map(({ metadata }) => metadata.arm)).toEqual([undefined, "before"]);
  expect(findings(two[1])).toEqual(findings(two[0]));
  expect(await flags()).toBe(2 * flagsOfOne);

  await judge(two[0], "unsure");
  await tag(second, { arm: "before" });
  expect((await exported(owner, id)).map(({ turns }) => turns[0].verdicts)).toMatchObject([[{ value: "unsure" }]]);
  expect(await flags()).toBe(flagsOfOne);
});

test("after any uploads, tags, readings, cancels and undos, each group is the union of its files", async () => {
  const { owner, id, add, groups, tag, undo } = await newDataset();
  let seed = 7;
  const pick = (count) => {
    seed = (seed * 48271) % 2147483647;
    return seed % count;
  };
  const files = [];
  for (let step = 0; step < 40; step++) {
    const arm = ["before", "after", undefined][pick(3)];
    const tags = arm ? { arm } : {};
    const action = files.length < 3 ? "add" : ["add", "tag", "tag", "undo", "reread"][pick(5)];
    const file = files[pick(files.length || 1)];
    if (action === "add") {
      const from = pick(4);
      files.push({ id: await add(talks(from, from + 3), tags), arm, numbers: range(from, from + 3) });
    } else if (action === "tag") {
      await tag(file.id, tags);
      file.arm = arm;
    } else if (action === "undo") {
      await undo(file.id);
      files.splice(files.indexOf(file), 1);
    } else {
      await rereadImport(owner, id, file.id, { mapping: {}, remember: false, withVerdicts: false });
      await (pick(2) ? importNextFile() : cancelWork(owner, id));
    }
    const unions = rollup(
      files,
      (group) => new Set(group.flatMap(({ numbers }) => numbers)).size,
      (each) => each.arm ?? "none",
    );
    expect(await groups(), `step ${step}: ${action}`).toEqual(Object.fromEntries(unions));
  }
});

test("what an audit drew is neither undone nor joined away, unless another import holds it", async () => {
  const { owner, id, add, tag, undo, groups } = await newDataset();
  const before = await add(talks(0, 2), { arm: "before" });
  const again = await add(talks(0, 2), { arm: "before" });
  const after = await add(talks(0, 2), { arm: "after" });
  await work();
  await startAudit(owner, id, [await newMember(owner.workspaceId, "reviewer")], { size: 4, groupBy: undefined });
  await undo(before);
  await expect(undo(again)).rejects.toThrow("An audit");
  await expect(tag(after, { arm: "before" })).rejects.toThrow("an audit");
  expect(await groups()).toEqual({ before: 2, after: 2 });
});

test("repeats that an earlier release only counted are found in the kept file", async () => {
  const { id, add, groups, undo } = await newDataset();
  const monday = await add(talks(0, 20));
  await add(talks(0, 30));
  const after = await add(talks(25, 35));
  await db().repeat.deleteMany({ where: { import: { datasetId: id } } });
  await db().import.update({ where: { id: after }, data: { tags: { arm: "after" } } });
  await db().import.updateMany({ where: { datasetId: id, duplicates: { gt: 0 } }, data: { untraced: true } });
  while (await traceNextImport());
  await undo(monday);
  expect(await groups()).toEqual({ none: 30, after: 10 });
});

test("uploads that meet the deletion of their dataset are refused with a reason", async () => {
  const { owner, id } = await newDataset();
  const send = () => upload(owner, id, talks(0, 2));
  const outcomes = await Promise.allSettled([send(), deleteDataset(owner, id), ...range(8).map(sendAfterQueries)]);
  async function sendAfterQueries(queries) {
    for (const _ of range(queries)) await db().dataset.count();
    return send();
  }
  const refusals = outcomes.flatMap(({ reason }) => reason ?? []);
  expect(refusals.length).toBeGreaterThan(0);
  for (const { code } of refusals) expect(["not_found", "conflict"]).toContain(code);
});
