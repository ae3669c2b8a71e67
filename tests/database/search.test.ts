import fc from "fast-check";
import { expect, test } from "vitest";
import { spansOfWords } from "@/components/transcript/highlight";
import { conversationQuerySchema } from "@/lib/api/routes/conversations";
import { listConversations } from "@/lib/server/conversations/list";
import { rebuildNextBlooms } from "@/lib/server/conversations/rebuild-blooms";
import { cancelWork } from "@/lib/server/datasets/cancel-work";
import { createDataset } from "@/lib/server/datasets/create";
import { db } from "@/lib/server/db/client";
import { importNextFile } from "@/lib/server/imports/process";
import { bloomsOf, probesFor } from "@/lib/server/query/search-bloom";
import { newOwner, upload } from "./workspace";

async function searchable(texts) {
  const owner = await newOwner();
  const { id } = await createDataset(owner, { name: "Logs" });
  await upload(
    owner,
    id,
    texts.map((contents, place) => ({
      id: `#${place}#`,
      turns: contents.map((content) => ({ speaker: "a", content })),
    })),
  );
  await importNextFile();
  await cancelWork(owner, id);
  return async (q) =>
    (await listConversations(owner, id, conversationQuerySchema.parse({ q, sort: "position", order: "asc" }))).rows.map(
      ({ externalId, found }) => {
        if (!found) return [externalId];
        const { turn, text, start, end } = found;
        // The excerpt and the transcript mark the same characters.
        const content = texts[Number(externalId.replaceAll("#", ""))][turn];
        const [span] = spansOfWords(content, q);
        expect([...text].slice(start, end).join("")).toBe(content.slice(span.start, span.end).slice(0, 160));
        return [externalId, turn];
      },
    );
}

test("search finds exactly the conversations, and first turns, that reading every turn would", async () => {
  const text = fc.string({
    unit: fc.constantFrom(..."abcdeABCDE éÉжЖ予約%^]-\\🙂"),
    minLength: 1,
    maxLength: 900,
    size: "max",
  });
  const texts = fc.sample(fc.array(text, { minLength: 1, maxLength: 14 }), { seed: 1, numRuns: 20 });
  const search = await searchable(texts);
  const plain = (words) => words.toUpperCase().replaceAll("É", "E");
  const pieces = fc.sample(fc.tuple(fc.constantFrom(...texts.flat()), fc.nat(), fc.integer({ min: 1, max: 9 })), {
    seed: 2,
    numRuns: 60,
  });
  for (const [source, start, length] of pieces) {
    const letters = [...source];
    const q =
      letters
        .slice(start % letters.length)
        .slice(0, length)
        .join("")
        .trim()
        .toUpperCase() || "A";
    const expected = texts.map((turns, place) => [
      `#${place}#`,
      turns.findIndex((turn) => plain(turn).includes(plain(q))),
    ]);
    expect(await search(q), q).toEqual(expected.filter(([, turn]) => turn >= 0));
  }
});

test("a bloom rules out words that its turns lack", () => {
  const [{ bits }] = bloomsOf(["I would like the garden room for two nights.", "That is 140 a night."]);
  const mayHold = (words) =>
    probesFor(words).every((hash) => (bits[(hash % (bits.length * 8)) >> 3] >> (hash % 8)) & 1);
  expect(["GARDEN ROOM", "140", "penthouse", "late checkout"].map(mayHold)).toEqual([true, true, false, false]);
});

test("curly and straight quotes are alike, and quotes around a phrase are not part of it", async () => {
  const search = await searchable([["Fine, I’ll pay."], ["So I'll pay?"], ["I ll pay."]]);
  for (const q of ["i'll pay", "I’ll", '"I\'ll pay"'])
    expect(await search(q)).toEqual([
      ["#0#", 0],
      ["#1#", 0],
    ]);
});

const SPELLINGS = [
  ["A **double** room.", "double room"],
  ["A _quiet_ `suite`, ~~not~~ that.", "quiet suite, not that"],
  ["See [the terms](https://example.com/terms) first.", "see the terms first"],
  ["Open [it](https://example.org/menu).", "example.org/menu"],
  ["The caf\u00e9 opens.", "CAFE opens"],
  ["The cafe closes.", "caf\u00e9 closes"],
  ["The cafe\u0301 moved.", "caf\u00e9 moved"],
  ["The caf\u00e9 grew.", "cafe\u0301 grew"],
  ["In Łódź.", "lodz"],
  ["한국 がっこう".normalize("NFD"), "한국 がっこう"],
  ["Set user_id to 2*3.", "user_id to 2*3"],
  ["Set userid to 23.", "userid"],
  ["It is [a-z]+ (or not).", "[a-z]+ (or"],
];

test("search reads across Markdown and accents, before and after blanked blooms are rebuilt", async () => {
  const search = await searchable(SPELLINGS.map(([text]) => [text]));
  const expectAllFound = async () => {
    for (const [place, [, q]] of SPELLINGS.entries()) expect(await search(q), q).toEqual([[`#${place}#`, 0]]);
  };
  await expectAllFound();
  const blooms = () => db().searchBloom.findMany({ orderBy: [{ conversationId: "asc" }, { firstTurn: "asc" }] });
  const asImported = await blooms();
  await db().searchBloom.updateMany({ data: { bits: Buffer.from([0xff]) } });
  await expectAllFound();
  while (await rebuildNextBlooms());
  expect(await blooms()).toEqual(asImported);
});

test("search finds part of an id, and takes a long phrase", async () => {
  const search = await searchable([["Hello."], ["Goodbye."]]);
  expect(await search("1#")).toEqual([["#1#"]]);
  expect(await search("a double room, café ".repeat(10))).toEqual([]);
});
