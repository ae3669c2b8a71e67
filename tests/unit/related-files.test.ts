import { unzipSync } from "fflate";
import { expect, test } from "vitest";
import { joinRelated } from "@/components/uploads/related-files";

const id = (digit) => digit.repeat(32);
const spans = (name, ...digits) =>
  new File([digits.map((digit) => JSON.stringify({ traceId: id(digit), spanId: "1" })).join("\n")], name);
const names = async (files) => (await joinRelated(files)).map(({ name }) => name);

test("files become one archive when a chain of shared traces links them", async () => {
  const table = new File([`trace_id,span_id\n0x${id("b")},1\n`], "c.csv");
  const [other, joined] = await joinRelated([
    spans("a.json", "a"),
    spans("x.json", "c"),
    table,
    spans("a.json", "a", "b"),
  ]);
  expect([other.name, joined.name]).toEqual(["x.json", "a.json and 2 more.zip"]);
  expect(Object.keys(unzipSync(new Uint8Array(await joined.arrayBuffer())))).toEqual(["a.json", "c.csv", "3/a.json"]);
});

test("files stay apart if they share no trace, or only mention one", async () => {
  const mention = (name) => new File([JSON.stringify({ metadata: { trace_id: id("a") }, turns: [] })], name);
  expect(await names([spans("a", "a", "0"), spans("b", "b", "0"), mention("c"), mention("d")])).toEqual([
    "a",
    "b",
    "c",
    "d",
  ]);
});
