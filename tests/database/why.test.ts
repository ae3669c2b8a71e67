import { expect, test } from "vitest";
import { conversationQuerySchema } from "@/lib/api/routes/conversations";
import { whyItHappens } from "@/lib/server/analytics/why/get";
import { getDataset } from "@/lib/server/datasets/get";
import { recordVerdict } from "@/lib/server/verdicts/record";
import { turnId } from "@/lib/transcript/turn-id";
import { datasetFlagged, newOwner } from "./workspace";

/** The clerk is flagged after each of 12 tool errors. It spreads in 3, and the clerk is flagged again in 4. */
const records = Array.from({ length: 30 }, (_, at) => {
  const labels = (below) => (at < below ? ["echoing"] : []);
  return {
    id: `c${at}`,
    turns: [
      { speaker: "guest", content: `Room ${at}.` },
      { speaker: "clerk", kind: "tool_call", content: "book()" },
      { speaker: "tool", kind: "tool_result", content: at < 12 ? "Error: full" : "Booked" },
      { speaker: "clerk", content: "Right then.", labels: labels(12) },
      { speaker: "guest", content: "Well.", labels: labels(3) },
      { speaker: "clerk", content: "Right.", labels: labels(4) },
    ],
  };
});

test("it finds what was planted, obeys the filter, and drops a flag once it is rejected", async () => {
  const owner = await newOwner();
  const dataset = await getDataset(owner, await datasetFlagged(owner, records));
  const why = (query = {}, actor = owner) =>
    whyItHappens(actor, dataset, conversationQuerySchema.parse(query), "echoing");

  const all = await why();
  expect(all).toMatchObject({
    flags: 19,
    course: {
      precursors: [{ name: "A tool error", hits: 12, usual: 0 }],
      spread: { hits: 3, total: 12, expected: 0 },
      recovery: { hits: 8, total: 12 },
    },
  });
  expect(await why()).toBe(all);
  expect(await why({ agent: "guest" })).toMatchObject({ flags: 3, course: { followed: 3, recovery: { total: 0 } } });
  expect(await why({ turn: "6" })).toMatchObject({ flags: 4, course: null });
  expect(await why({}, await newOwner())).toMatchObject({ flags: 0, patterns: [] });

  const { conversationId, turn } = all.patterns[0].example;
  await recordVerdict(owner, turnId(conversationId, turn), "echoing", { value: "no" });
  const after = await why();
  expect(after.flags).toBe(18);
  expect(after.patterns[0].example).not.toMatchObject({ conversationId, turn });
  expect((await why({ status: "rejected" })).flags).toBe(0);
});
