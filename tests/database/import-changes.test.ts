import { expect, test } from "vitest";
import { cancelWork } from "@/lib/server/datasets/cancel-work";
import { getDataset } from "@/lib/server/datasets/get";
import { listRoleless, setRoles } from "@/lib/server/datasets/roles";
import { tagImport } from "@/lib/server/imports/change";
import { importNextFile } from "@/lib/server/imports/process";
import { undoImport } from "@/lib/server/imports/undo";
import { uploadFile } from "@/lib/server/imports/upload";
import { recordVerdict } from "@/lib/server/verdicts/record";
import { jsonl } from "../support/conversations";
import { inChunks } from "../unit/import-support";
import { datasetOf, exported, newOwner, upload, work } from "./workspace";

const talk = (content) => ({
  metadata: { variant: "own" },
  agents: [{ name: "b", role: "seller" }],
  turns: [{ speaker: "a", content }],
});

test("tags and roles lie over a file, reach later files, and can be taken off", async () => {
  const owner = await newOwner();
  const id = await datasetOf(owner, [talk("Hello there")]);
  const [file] = (await getDataset(owner, id)).imports;
  await tagImport(owner, id, file.id, { tags: { variant: "fix" } });
  await setRoles(owner, id, { roles: { a: "buyer", b: "judge" } });
  await upload(owner, id, [talk("Hello again")]);
  await work();
  const seen = async () =>
    (await exported(owner, id)).map(({ metadata, agents }) => [metadata.variant, ...agents.map(({ role }) => role)]);
  expect(await seen()).toEqual([
    ["fix", "seller", "buyer"],
    ["own", "seller", "buyer"],
  ]);
  expect(await listRoleless(owner, id)).toEqual([{ name: "a", role: "buyer" }]);
  await setRoles(owner, id, { roles: { b: "judge", a: "buyer" } });
  expect((await getDataset(owner, id)).runs).toHaveLength(2);
  await tagImport(owner, id, file.id, { tags: {} });
  await setRoles(owner, id, { roles: {} });
  expect((await seen())[0]).toEqual(["own", "seller", undefined]);
});

test("a renamed copy adds nothing, and undoing an import with verdicts must be confirmed", async () => {
  const owner = await newOwner();
  const id = await datasetOf(owner, [talk("Hello there")]);
  await uploadFile(owner, id, { filename: "copy.jsonl", bytes: inChunks(jsonl([talk("Hello there")])) });
  await work();
  const { imports } = await getDataset(owner, id);
  expect(imports[1]).toMatchObject({ added: 0, duplicates: 1 });
  await recordVerdict(owner, (await exported(owner, id))[0].turns[0].id, "echoing", { value: "no" });
  await undoImport(owner, id, imports[0].id, { withVerdicts: false });
  const third = await uploadFile(owner, id, { filename: "third.jsonl", bytes: inChunks(jsonl([talk("Hello there")])) });
  await work();
  expect((await getDataset(owner, id)).conversations).toBe(1);
  await undoImport(owner, id, third.id, { withVerdicts: false });
  await expect(undoImport(owner, id, imports[1].id, { withVerdicts: false })).rejects.toThrow("1 verdict");
  await undoImport(owner, id, imports[1].id, { withVerdicts: true });
  expect(await getDataset(owner, id)).toMatchObject({ status: "empty", conversations: 0 });
});

test("tags given with an upload reach all of a large file, and can be changed", async () => {
  const owner = await newOwner();
  const id = await datasetOf(owner, [talk("Hello there")]);
  const records = Array.from({ length: 520 }, (_, place) => ({ ...talk("Hello"), metadata: { half: place % 2 } }));
  const file = await uploadFile(owner, id, {
    filename: "many.jsonl",
    bytes: inChunks(jsonl(records)),
    tags: { half: "none" },
  });
  await importNextFile();
  await cancelWork(owner, id);
  const seen = async () => (await exported(owner, id)).map(({ metadata }) => metadata);
  expect(await seen()).toEqual([{ variant: "own" }, ...records.map(() => ({ half: "none" }))]);
  await tagImport(owner, id, file.id, { tags: { variant: "fix" } });
  expect(await seen()).toEqual([
    { variant: "own" },
    ...records.map(({ metadata }) => ({ ...metadata, variant: "fix" })),
  ]);
});
