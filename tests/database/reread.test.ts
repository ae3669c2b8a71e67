import { randomBytes } from "node:crypto";
import { gzipSync } from "node:zlib";
import { zipSync } from "fflate";
import iconv from "iconv-lite";
import { expect, test } from "vitest";
import { importRoutes } from "@/lib/api/routes/imports";
import { cancelWork } from "@/lib/server/datasets/cancel-work";
import { createDataset } from "@/lib/server/datasets/create";
import { getDataset } from "@/lib/server/datasets/get";
import { acceptImport, deleteKeptFile } from "@/lib/server/imports/change";
import { getOpening } from "@/lib/server/imports/opening";
import { previewImport, previewUpload } from "@/lib/server/imports/preview";
import { importNextFile } from "@/lib/server/imports/process";
import { forgetMapping, listMappings } from "@/lib/server/imports/remembered";
import { rereadImport } from "@/lib/server/imports/reread";
import { uploadFile } from "@/lib/server/imports/upload";
import { recordVerdict } from "@/lib/server/verdicts/record";
import { echoingBooking, jsonl, many } from "../support/conversations";
import { startAudit } from "./audit-support";
import { datasetOf, exported, newMember, newOwner, work } from "./workspace";

const shop = (thing = "bread", buyer = "Ann") =>
  `id,speaker,text,desk,english\n1,${buyer},Gibt es ${thing}?,left,Is there ${thing}?\n1,Bo,Ja sicher.,right,Yes of course.\n`;
const IN_ENGLISH = { conversation: "id", speaker: "speaker", text: "english" };

async function* bytesOf(content) {
  yield Buffer.from(content);
}

const latest = async (actor, id) => (await getDataset(actor, id)).imports.at(-1);
const texts = async (actor, id) =>
  (await exported(actor, id)).flatMap(({ turns }) => turns.map((turn) => turn.content));
const asking = (mapping, choices) => ({ mapping, remember: false, withVerdicts: false, ...choices });

async function imported(owner, content, options) {
  const { id } = await createDataset(owner, { name: "Logs" });
  await uploadFile(owner, id, { filename: "shop.csv", bytes: bytesOf(content), ...options });
  await importNextFile();
  return { id, file: await latest(owner, id) };
}

test("an import is previewed and read again from its kept file, in place and with its tags", async () => {
  const owner = await newOwner();
  const { id, file } = await imported(owner, shop(), { tags: { variant: "fix" } });
  expect(await getOpening(owner, id, file.id)).toMatchObject({
    speakers: [
      { name: "Ann", messages: 1 },
      { name: "Bo", messages: 1 },
    ],
    first: { turns: [{ speaker: "Ann", content: "Gibt es bread?" }, { speaker: "Bo" }] },
  });
  expect((await previewImport(owner, id, file.id, IN_ENGLISH)).firstTurns[1].content).toBe("Yes of course.");
  expect(await texts(owner, id)).toEqual(["Gibt es bread?", "Ja sicher."]);

  await rereadImport(owner, id, file.id, asking(IN_ENGLISH));
  await expect(rereadImport(owner, id, file.id, asking({}))).rejects.toThrow("still being imported");
  await work();
  expect(await getDataset(owner, id)).toMatchObject({
    status: "ready",
    results: { classified: 1 },
    runs: [{}, {}],
    imports: [{ id: file.id, state: "done", added: 1, turns: 2, mapping: IN_ENGLISH, kept: true }],
  });
  expect(await exported(owner, id)).toMatchObject([
    { metadata: { variant: "fix" }, turns: [{ content: "Is there bread?" }, { content: "Yes of course." }] },
  ]);

  await rereadImport(owner, id, file.id, asking({}));
  await work();
  expect(await texts(owner, id)).toEqual(["Gibt es bread?", "Ja sicher."]);
  expect((await latest(owner, id)).mapping).toBeNull();
});

test("a reading that fails or is cancelled changes nothing, and is not remembered", async () => {
  const owner = await newOwner();
  const { id, file } = await imported(owner, shop());
  await recordVerdict(owner, (await exported(owner, id))[0].turns[0].id, "echoing", { value: "no" });
  await work();
  const before = await exported(owner, id);
  const choices = { withVerdicts: true, remember: true };

  await rereadImport(owner, id, file.id, asking({ speaker: "nobody", text: "nothing" }, choices));
  await work();
  expect(await latest(owner, id)).toMatchObject({
    state: "done",
    error: null,
    mapping: null,
    rereadError: expect.any(String),
  });
  await rereadImport(owner, id, file.id, asking(IN_ENGLISH, choices));
  await cancelWork(owner, id);
  await work();
  expect(await latest(owner, id)).toMatchObject({
    state: "done",
    added: 1,
    mapping: null,
    rereadError: null,
    kept: true,
  });
  expect(await exported(owner, id)).toEqual(before);
  expect(await listMappings(owner)).toEqual([]);
});

test("a file that goes wrong only at its end replaces nothing", async () => {
  const owner = await newOwner();
  const lines = jsonl(
    Array.from({ length: 40 }, () => ({ turns: [{ speaker: "a", content: randomBytes(8).toString("hex") }] })),
  );
  const { id, file } = await imported(owner, gzipSync(`${lines}\n${"\n".repeat(1 << 18)}`).subarray(0, -8), {
    filename: "cut.jsonl.gz",
  });
  expect(file).toMatchObject({ state: "failed", error: expect.stringContaining("cut off") });
  await work();
  const before = await exported(owner, id);
  expect(before).not.toEqual([]);
  await rereadImport(owner, id, file.id, asking({ encoding: "utf-8" }));
  await work();
  expect(await latest(owner, id)).toMatchObject({ state: "failed", error: file.error, rereadError: file.error });
  expect(await exported(owner, id)).toEqual(before);
});

test("verdicts go only once that is confirmed, even those given while the file waits", async () => {
  const owner = await newOwner();
  const { id, file } = await imported(owner, shop());
  const [{ turns }] = await exported(owner, id);
  await rereadImport(owner, id, file.id, asking(IN_ENGLISH));
  await recordVerdict(owner, turns[0].id, "echoing", { value: "no" });
  await work();
  expect(await latest(owner, id)).toMatchObject({
    state: "done",
    added: 1,
    rereadError: expect.stringContaining("1 verdict"),
  });
  expect((await previewImport(owner, id, file.id, IN_ENGLISH)).verdicts).toBe(1);
  await expect(rereadImport(owner, id, file.id, asking(IN_ENGLISH))).rejects.toThrow("1 verdict");
  await rereadImport(owner, id, file.id, asking(IN_ENGLISH, { withVerdicts: true }));
  await work();
  expect(await texts(owner, id)).toEqual(["Is there bread?", "Yes of course."]);
});

test("an audited file cannot be read again, and shows its reviewer nothing that she has still to read", async () => {
  const owner = await newOwner();
  const reviewer = await newMember(owner.workspaceId, "editor");
  const id = await datasetOf(owner, many(4, echoingBooking));
  const file = await latest(owner, id);
  await startAudit(owner, id, [reviewer], { size: 4, groupBy: undefined });
  await expect(rereadImport(owner, id, file.id, asking({}, { withVerdicts: true }))).rejects.toThrow("An audit");
  expect(await getOpening(reviewer, id, file.id)).toEqual({ sampled: 0, speakers: [], first: null });
  await expect(previewImport(reviewer, id, file.id, {})).rejects.toThrow("hidden from you");
  expect((await getOpening(owner, id, file.id)).sampled).toBe(4);
});

test("a failed import is mended without another upload, unless its copy was deleted", async () => {
  const owner = await newOwner();
  const { id, file } = await imported(owner, shop(), { mapping: { speaker: "nobody", text: "nothing" } });
  expect(file).toMatchObject({ state: "failed", kept: true });
  await rereadImport(owner, id, file.id, asking(IN_ENGLISH));
  await work();
  await deleteKeptFile(owner, id, file.id);
  expect(await latest(owner, id)).toMatchObject({ state: "done", error: null, added: 1, skipped: 0, kept: false });
  await expect(rereadImport(owner, id, file.id, asking({}))).rejects.toThrow("upload the file again");
});

test("a zip larger than a preview is previewed from the kept file", async () => {
  const owner = await newOwner();
  const zip = zipSync({ "a.csv": Buffer.from(shop()), "b.bin": randomBytes(3 << 20) }, { level: 0 });
  const { id, file } = await imported(owner, zip, { filename: "logs.zip" });
  expect((await previewImport(owner, id, file.id, IN_ENGLISH)).firstTurns[0].content).toBe("Is there bread?");
});

test("an archive's preview agrees with its import that it holds several formats", async () => {
  const owner = await newOwner();
  const zip = zipSync({ "a.csv": Buffer.from(shop()), "b.jsonl": Buffer.from(jsonl([echoingBooking("echo")])) });
  const { id, file } = await imported(owner, zip, { filename: "logs.zip" });
  expect([file.format, (await previewImport(owner, id, file.id, {})).format]).toEqual(Array(2).fill("Several formats"));
});

test("a list that was picked is remembered, and leaving out the others raises no doubt", async () => {
  const owner = await newOwner();
  const talk = (words) =>
    ["Ann", "Bo", "Ann", "Bo"].map((speaker, place) => ({ speaker, text: `${words} (${place}).` }));
  const log = (thing) =>
    jsonl([
      { draft: talk(`A long draft about the ${thing}, never sent`), result: { final: talk(`Take my ${thing}`) } },
    ]);
  const options = { filename: "deals.jsonl", mapping: { list: "result.final" }, remember: true };
  expect((await imported(owner, log("bike"), options)).file).toMatchObject({ turns: 4, remarks: [] });
  const later = await previewUpload(owner, { filename: "later.jsonl", bytes: bytesOf(log("lamp")) });
  expect(later).toMatchObject({ remembered: options.mapping, turns: 4, doubtful: false });
});

test("a choice is remembered for its shape and its workspace, until it is forgotten", async () => {
  const [owner, stranger] = [await newOwner(), await newOwner()];
  const first = await imported(owner, shop());
  await rereadImport(owner, first.id, first.file.id, asking(IN_ENGLISH, { remember: true }));
  await work();

  const later = await imported(owner, shop("milk"), { filename: "later.csv" });
  expect(later.file).toMatchObject({ remembered: true, mapping: IN_ENGLISH });
  expect(await texts(owner, later.id)).toEqual(["Is there milk?", "Yes of course."]);
  expect((await previewUpload(owner, { filename: "a.csv", bytes: bytesOf(shop()) })).remembered).toEqual(IN_ENGLISH);
  const detected = { remembered: false, mapping: null, added: 1 };
  expect((await imported(owner, shop(), { useRemembered: false })).file).toMatchObject(detected);
  expect((await imported(owner, "id,speaker,text\n1,Ann,Hello there\n1,Bo,Good day\n")).file).toMatchObject(detected);
  expect((await imported(stranger, shop())).file).toMatchObject(detected);

  const [{ shape }] = await listMappings(owner);
  await expect(forgetMapping(stranger, shape)).rejects.toThrow();
  await forgetMapping(owner, shape);
  expect((await imported(owner, shop())).file).toMatchObject(detected);
});

test("a remembered encoding does not garble a later file in UTF-8", async () => {
  const owner = await newOwner();
  const mapping = { ...IN_ENGLISH, encoding: "windows-1252" };
  await imported(owner, Buffer.from(shop("café"), "latin1"), { mapping, remember: true });
  const later = await imported(owner, shop("crème"));
  expect(later.file.mapping).toEqual(IN_ENGLISH);
  expect(await texts(owner, later.id)).toEqual(["Is there crème?", "Yes of course."]);
});

test("a remembered encoding is used for a file in that encoding, and not for one in another", async () => {
  const owner = await newOwner();
  const saying = (text, encoding) => iconv.encode(`id,speaker,text\n1,Ann,${text}\n1,Bo,${text}\n`, encoding);
  const mapping = { encoding: "windows-1250" };
  await imported(owner, saying("Czy jest wolny pokój na środę?", "windows-1250"), { mapping, remember: true });
  const polish = await imported(owner, saying("Proszę o pokój na piątek.", "windows-1250"));
  expect(await texts(owner, polish.id)).toContain("Proszę o pokój na piątek.");
  const japanese = await imported(owner, saying("水曜日に空いている部屋はありますか。", "shift_jis"));
  expect(await texts(owner, japanese.id)).toContain("水曜日に空いている部屋はありますか。");
});

test("warnings stay with an import until another reading mends their cause", async () => {
  const owner = await newOwner();
  const rows = Array.from(
    { length: 12 },
    (_, row) => `1,bot,${row % 2 ? "Ann" : "Bo"},This is what was said in turn ${row}.`,
  );
  const mapping = { conversation: "id", speaker: "source", text: "text" };
  const { id, file } = await imported(owner, ["id,source,who,text", ...rows].join("\n"), { mapping });
  const warning = expect.objectContaining({ level: "warning", mend: expect.arrayContaining(["speaker"]) });
  expect(file.remarks).toContainEqual(warning);
  await acceptImport(owner, id, file.id);
  expect(await latest(owner, id)).toMatchObject({ accepted: true, remarks: file.remarks });
  await rereadImport(owner, id, file.id, asking({ ...mapping, speaker: "who" }));
  await work();
  expect(await latest(owner, id)).toMatchObject({ accepted: false, remarks: [] });
});

test("the upload's query takes every key of a mapping", () => {
  const { query } = importRoutes["POST /api/v1/datasets/{id}/imports"];
  const named = { list: "a.b", conversation: "c", speaker: "s", text: "t", answer: "r", order: "n", encoding: "gbk" };
  expect(query.parse({ ...named, speakers: "Ann, Bo" }).mapping).toEqual({ ...named, speakers: ["Ann", "Bo"] });
  expect(query.parse({ speakers: '["Lee, Ann"]' }).mapping).toEqual({ speakers: ["Lee, Ann"] });
  expect(query.parse({ speaker: "" }).mapping).toBeUndefined();
  expect(() => query.parse({ text: "a\0" })).toThrow("cannot be stored");
});
