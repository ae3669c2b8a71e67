import fc from "fast-check";
import { expect, test } from "vitest";
import { UnreadableFileError } from "@/lib/import/errors";
import { anyLog, SHAPES, talksOf } from "./import-shapes-support";
import { read } from "./import-support";

const RUNS = 150;

test.each(Object.entries(SHAPES))("conversations written as %s come back, or the reader warns", async (_, write) => {
  let readBack = 0;
  const neverMisleads = fc.asyncProperty(anyLog, async (log) => {
    const file = write(log);
    const result = await read(file).catch((error) => {
      if (!(error instanceof UnreadableFileError)) throw error;
    });
    if (!result) return;
    const talks = result.conversations.map(({ turns }) => turns.map(({ speaker, content }) => [speaker, content]));
    const isRight = JSON.stringify(talks) === JSON.stringify(talksOf(log));
    const isWarned = result.problems.length > 0 || result.remarks.some(({ level }) => level === "warning");
    readBack += Number(isRight);
    if (!isWarned) expect(talks, file).toEqual(talksOf(log));
  });
  await fc.assert(neverMisleads, { seed: 16, numRuns: RUNS });
  // A reader that refused everything would never mislead either.
  expect(readBack).toBeGreaterThan(RUNS * 0.8);
});
