import { expect, test } from "vitest";
import { describeGaps, whyNoResults } from "@/components/coverage/coverage";

test.each([
  [{ classified: 3 }, undefined, ""],
  [{ failed: 3 }, "Classification failed", "Classification failed for 3 conversations."],
  [{ pending: 3 }, "Not classified yet", "Classification has yet to reach 3 conversations."],
  [{}, "Nothing is classified", "3 conversations are not classified."],
  [
    { classified: 1, failed: 1 },
    undefined,
    "Classification failed for 1 conversation. 1 conversation is not classified.",
  ],
])("three conversations with the results %j are told from a clean run", (counts, title, gaps) => {
  const results = { classified: 0, failed: 0, pending: 0, ...counts };
  const coverage = { conversations: 3, busy: results.pending > 0, results };
  expect([whyNoResults(coverage), describeGaps(coverage)]).toEqual([title, gaps]);
});
