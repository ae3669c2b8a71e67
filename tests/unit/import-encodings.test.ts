import iconv from "iconv-lite";
import { expect, test } from "vitest";
import { readConversations } from "@/lib/import/conversations/read";
import { FileText } from "@/lib/import/files/decode";
import { inChunks, read } from "./import-support";

async function decode(bytes: Uint8Array, chunkSize?: number, encoding?: string) {
  const decoded = new FileText(inChunks(bytes, chunkSize), encoding);
  let text = "";
  for await (const piece of decoded) text += piece;
  return { text, remarks: decoded.remarks.map(({ code }) => code) };
}

const table = (said: string) => `speaker,text\nAl,${said}\nBo,Fine\n`;
const GUESSED = ["guessed-encoding"];

test.each([
  ["utf-8", "Tea?", []],
  ["utf-8", "é", []],
  ["utf-8", "A lost \uFFFD sign", []],
  ["utf-8", "<meta charset=windows-1251> 🙂", []],
  ["utf-16le", "Чай?", []],
  ["utf-16be", "Tea?", []],
  ["utf-16", "お茶", []],
  ["windows-1252", "It’s €5 – a café", GUESSED],
  ["windows-1251", "Можно починить чайник?", GUESSED],
  ["shift_jis", "月曜日までに、やかんを修理できますか", GUESSED],
  ["gbk", "可以修理水壶吗", GUESSED],
])("%s: %s, in any chunks", async (encoding, said, remarks) => {
  const text = table(said).repeat(200);
  for (const size of [undefined, 1, 777])
    expect(await decode(iconv.encode(text, encoding), size)).toEqual({ text, remarks });
  expect(await decode(iconv.encode(table(said), encoding))).toEqual({ text: table(said), remarks });
});

test.each(["utf-8", "windows-1252"])("%s whose first accent comes after megabytes", async (encoding) => {
  const text = table("Tea?").repeat(100_000) + table("A café");
  expect((await decode(iconv.encode(text, encoding), 50_001)).text === text).toBe(true);
});

test("a character is whole wherever it falls against a block", async () => {
  for (const length of [4096, 65_533, 65_534, 65_535, 65_536]) {
    const text = `${"Al: ".padEnd(length, "a")}日${"b".repeat(5000)}`;
    expect(await decode(Buffer.from(text), 4096)).toEqual({ text, remarks: [] });
  }
});

test("a stray NUL does not make a file UTF-16", async () => {
  const text = "Zoë: Is the kettle mended?\0\nBo: It is, and you can fetch it any time after three.\n";
  expect(await decode(Buffer.from(text))).toEqual({ text, remarks: [] });
});

test.each([1, 100, 1000])("a NUL at byte %i does not garble the UTF-8 after it", async (place) => {
  const rows = table("Tea?").repeat(500);
  const text = `${rows.slice(0, place)}\0${rows}é`;
  expect(await decode(Buffer.from(text))).toEqual({ text, remarks: [] });
});

test.each(["utf-16le", "utf-16be", "utf-16"])("indented JSON and emoji in %s", async (encoding) => {
  for (const padding of ["", " ", "  "]) {
    const text = padding + JSON.stringify({ a: [[1, 2], "🙂", "See you at three. ".repeat(4000)] }, null, 4);
    expect((await decode(iconv.encode(text, encoding))).text === text).toBe(true);
  }
});

test("a named encoding is used with no remark, and an unknown one is refused", async () => {
  const text = table("Proszę");
  expect(await decode(iconv.encode(text, "windows-1250"), 3, "windows-1250")).toEqual({ text, remarks: [] });
  await expect(decode(Buffer.from(text), 3, "klingon")).rejects.toThrow('"klingon" is not a known encoding');
});

test.each([
  ["a guess", iconv.encode(table("Можно починить чайник?"), "windows-1251"), /Windows-1251.*UTF-8/],
  [
    "a byte that cannot be decoded",
    Buffer.from(table("\xc3\xa9".repeat(40_000)) + table("\xe9"), "latin1"),
    /\uFFFD|U\+FFFD/,
  ],
])("%s reaches the import's remarks", async (_, bytes, message) => {
  const remarks: string[] = [];
  for await (const event of readConversations(inChunks(bytes), { filename: "f.csv" }))
    if (event.type === "remark") remarks.push(event.message);
  expect(remarks).toContainEqual(expect.stringMatching(message));
});

test("a character that is cut off at the end does not make UTF-8 another encoding", async () => {
  const text = table("Zoë’s café").repeat(20);
  expect(await decode(Buffer.concat([Buffer.from(text), Buffer.of(0xe9, 10)]))).toEqual({
    text: `${text}\uFFFD\n`,
    remarks: [],
  });
});

test("Windows-1252 is read right with only a note", async () => {
  const { conversations, remarks } = await read(iconv.encode(table("It’s €5 – a café"), "windows-1252"));
  expect(conversations[0]?.turns[0]?.content).toBe("It’s €5 – a café");
  expect(remarks.map(({ level }) => level)).toEqual(["note"]);
});

test("UTF-8 that is cut in its last character stays UTF-8", async () => {
  const bytes = Buffer.from("Al: A café?\nBo: 日").subarray(0, -1);
  expect(await decode(bytes)).toEqual({ text: "Al: A café?\nBo: \uFFFD", remarks: [] });
});

test.each(["A café", "It’s fine", "Fine 🙂", "Можно починить чайник?", "やかんを修理できますか"])(
  "UTF-8 with a damaged byte beside %s is never garbled without a warning",
  async (said) => {
    const bytes = Buffer.concat([Buffer.from(`${table(said)}Al,So`), Buffer.of(0xe9), Buffer.from(" then\nBo,Yes\n")]);
    const { conversations, remarks } = await read(bytes);
    const warns = remarks.some(({ level, mend }) => level === "warning" && mend?.includes("encoding"));
    expect(warns || conversations[0]?.turns[0]?.content === said).toBe(true);
    expect((await decode(bytes, undefined, "utf-8")).text).toContain(said);
  },
);
