import { expect, test } from "vitest";
import { mergeSpellings } from "@/lib/import/spellings";

test("spellings that differ in case or spacing are one speaker, under the commonest", () => {
  const { speakerOf, adjustments } = mergeSpellings(["GUEST", "hotel", "guest", "guest ", "guest"]);
  expect(Object.fromEntries(speakerOf)).toEqual({ GUEST: "guest", guest: "guest", "guest ": "guest", hotel: "hotel" });
  expect(adjustments).toEqual([{ kind: "merged", speaker: "guest", spellings: ["GUEST", "guest "] }]);
});

test("two Unicode forms of a name are one speaker, and a name without the accent is another", () => {
  const { speakerOf } = mergeSpellings(["Zo\u00EB", "Zoe\u0308", "Zoe"]);
  expect([...speakerOf.values()]).toEqual(["Zo\u00EB", "Zo\u00EB", "Zoe"]);
});

test("names that are always spelled one way are left alone", () => {
  expect(mergeSpellings(["Agent 1", "Agent 2", "Agent 1"]).adjustments).toEqual([]);
});
