import { greatest, max, range } from "d3-array";
import { randomInt, randomLcg } from "d3-random";
import { expect, test } from "vitest";
import { createDataset } from "@/lib/server/datasets/create";
import { getDataset } from "@/lib/server/datasets/get";
import { db } from "@/lib/server/db/client";
import { tagImport } from "@/lib/server/imports/change";
import { importNextFile } from "@/lib/server/imports/process";
import { rereadImport } from "@/lib/server/imports/reread";
import { previewUndo, undoImport } from "@/lib/server/imports/undo";
import { uploadFile } from "@/lib/server/imports/upload";
import { appendTurns } from "@/lib/server/live/append";
import { recordVerdict } from "@/lib/server/verdicts/record";
import { echoingBooking, jsonl } from "../support/conversations";
import { inChunks } from "../unit/import-support";
import { exported, newOwner, work } from "./workspace";

const turn = (index) => ({ speaker: "abc"[index % 3], content: `Is room ${index} free?` });
const talk = (id, length) => ({ id, metadata: { length }, turns: range(length).map(turn) });

async function newDataset() {
  const owner = await newOwner();
  const { id } = await createDataset(owner, { name: "Logs" });
  const add = async (records, tags) => {
    const file = await uploadFile(owner, id, { filename: "logs.jsonl", bytes: inChunks(jsonl(records)), tags });
    await importNextFile();
    return file.id;
  };
  const undo = (file, withVerdicts = false) => undoImport(owner, id, file, { withVerdicts });
  const lengths = async () => (await exported(owner, id)).map(({ turns }) => turns.length);
  return { owner, id, add, undo, lengths };
}

test("a longer copy extends a conversation, and undoing it leaves what was there before", async () => {
  const { owner, id, add, undo } = await newDataset();
  const whole = echoingBooking("booking", { completed: true });
  await add([{ ...whole, metadata: { completed: false }, turns: whole.turns.slice(0, 2) }]);
  await work();
  await recordVerdict(owner, (await exported(owner, id))[0].turns[0].id, "echoing", { value: "no" });
  const before = await exported(owner, id);

  const longer = await add([whole]);
  await work();
  const [grown, ...others] = await exported(owner, id);
  expect(others).toEqual([]);
  expect(grown.metadata).toEqual({ completed: true });
  expect(grown.turns.slice(0, 2)).toEqual(before[0].turns);
  expect((await getDataset(owner, id)).imports).toMatchObject([
    { added: 1, extended: 0, turns: 2 },
    { added: 0, extended: 1, duplicates: 0, turns: whole.turns.length - 2 },
  ]);
  const flagged = grown.turns.find(({ flags }) => flags?.length > 0);
  await recordVerdict(owner, flagged.id, "echoing", { value: "yes" });

  expect(await previewUndo(owner, id, longer)).toMatchObject({ deleted: 0, kept: 1, shortened: 1, verdicts: 1 });
  await expect(undo(longer)).rejects.toThrow("1 verdict");
  await undo(longer, true);
  expect(await exported(owner, id)).toEqual(before);
  expect(await getDataset(owner, id)).toMatchObject({ status: "ready", turns: 2 });
  expect(await db().flag.count({ where: { result: { run: { datasetId: id } } } })).toBe(0);
  expect(await db().vectors.count({ where: { conversation: { datasetId: id } } })).toBe(0);
});

test("other turns, other tags, made-up ids, other models and trials in one file stay apart", async () => {
  const { add, lengths } = await newDataset();
  const by = (model) => ({ ...talk("m", 1), agents: [{ name: "a", model }] });
  await add([talk(undefined, 1), talk("c", 2), by("small"), talk("trial", 1), talk("trial", 2)]);
  await add([talk(undefined, 2), { id: "c", turns: [turn(9), turn(1), turn(2)] }, by("large")]);
  await add([talk("c", 4)], { arm: "after" });
  expect(await lengths()).toEqual([1, 2, 1, 1, 2, 2, 3, 1, 4]);
});

test("live turns keep the turns before them, whichever file goes", async () => {
  const { owner, id, add, undo, lengths } = await newDataset();
  const files = [await add([talk("c", 2)]), await add([talk("c", 4)])];
  await appendTurns(owner, id, { conversation: "c", turns: [{ ...turn(4), key: "4" }] });
  files.push(await add([talk("c", 7)]));
  expect(await lengths()).toEqual([7]);
  for (const file of files.toReversed()) {
    await undo(file);
    expect(await lengths()).toEqual([5]);
    expect(await getDataset(owner, id)).toMatchObject({ conversations: 1, turns: 5 });
  }
});

test("new tags part a longer copy from its start, and join them again, with their verdicts", async () => {
  const { owner, id, add } = await newDataset();
  await add([talk("c", 2)]);
  const longer = await add([talk("c", 4)]);
  const [{ turns }] = await exported(owner, id);
  for (const place of [0, 3]) await recordVerdict(owner, turns[place].id, "echoing", { value: "yes" });
  const verdicts = async () =>
    (await exported(owner, id)).map((each) => each.turns.map((t) => t.verdicts?.length ?? 0));
  await tagImport(owner, id, longer, { tags: { arm: "after" } });
  expect(await verdicts()).toEqual([
    [1, 0],
    [1, 0, 0, 1],
  ]);
  await tagImport(owner, id, longer, { tags: {} });
  expect(await verdicts()).toEqual([[1, 0, 0, 1]]);
});

test.each(range(4))("each conversation is the longest copy that any import holds (seed %i)", async (seed) => {
  const { owner, id, add, undo } = await newDataset();
  const below = (bound) => randomInt.source(random)(bound)();
  const random = randomLcg(seed + 1);
  const someTags = () => (below(3) === 0 ? { arm: "after" } : {});
  const files = [];
  for (const _ of range(20)) {
    const [action, place] = [files.length < 2 ? 0 : below(7), below(files.length)];
    if (action < 3) {
      const records = ["x", "y", "z"].filter((name) => name === "x" || below(2)).map((x) => talk(x, 1 + below(5)));
      const tags = someTags();
      files.push({ id: await add(records, tags), records, tags });
    } else if (action < 5) await undo(files.splice(place, 1)[0].id);
    else if (action === 5) {
      files[place].tags = files[place].tags.arm ? {} : { arm: "after" };
      await tagImport(owner, id, files[place].id, { tags: files[place].tags });
    } else {
      await rereadImport(owner, id, files[place].id, { mapping: {}, remember: false, withVerdicts: false });
      await importNextFile();
    }

    const copies = files.flatMap(({ records, tags }) =>
      records.map((record) => ({ ...record, metadata: { ...record.metadata, ...tags } })),
    );
    const nameOf = (record) => `${record.id} ${record.metadata.arm}`;
    const expected = [...new Set(copies.map(nameOf))].sort().map((name) =>
      greatest(
        copies.filter((copy) => nameOf(copy) === name),
        (copy) => copy.turns.length,
      ),
    );
    const stored = (await exported(owner, id)).sort((a, b) => (nameOf(a) < nameOf(b) ? -1 : 1));
    expect(stored).toMatchObject(expected);
    expect(stored.map(({ agents }) => agents.length)).toEqual(expected.map(({ turns }) => Math.min(3, turns.length)));
    const dataset = await getDataset(owner, id);
    expect([dataset.conversations, dataset.turns]).toEqual([expected.length, expected.flatMap((c) => c.turns).length]);
    expect(dataset.imports.map(({ added, extended, duplicates }) => added + extended + duplicates)).toEqual(
      files.map(({ records }) => records.length),
    );
    const rows = await db().conversation.findMany({ where: { datasetId: id }, include: { blooms: true } });
    for (const { blooms, turnCount } of rows) expect(max(blooms, ({ lastTurn }) => lastTurn)).toBe(turnCount - 1);
  }
});
