import { range } from "d3-array";
import { expect, test } from "vitest";
import { conversationQuerySchema } from "@/lib/api/routes/conversations";
import { toCase } from "@/lib/findings/case";
import { datasetFindings } from "@/lib/server/analytics/findings/get";
import { listConversations } from "@/lib/server/conversations/list";
import { getDataset } from "@/lib/server/datasets/get";
import { findingsOf } from "../support/findings";
import { datasetFlagged, newOwner } from "./workspace";

const records = range(72).map((at) => {
  const [isSmall, callsRefund, budget] = [at % 2 === 0, at % 3 === 0, at];
  const labels = [isSmall && "echoing", callsRefund && "role_flip", budget < 24 && "collusion"].filter(Boolean);
  return {
    id: `c${at}`,
    metadata: { budget },
    agents: [
      { name: "guest", role: "customer", model: isSmall ? "small" : "large" },
      { name: "hotel", role: "clerk", model: "small" },
    ],
    turns: [
      { speaker: "hotel", content: `${callsRefund ? "refund" : "refund_status"}({})`, kind: "tool_call" },
      { speaker: "hotel", content: "How can I help you today?" },
      { speaker: "guest", content: "I would like a room for tonight.", labels },
    ],
  };
});

test("the database gives the findings that the files do, and each filter lists what its finding counts", async () => {
  const owner = await newOwner();
  const id = await datasetFlagged(owner, records);
  const dataset = await getDataset(owner, id);
  const under = (query) => datasetFindings(owner, dataset, conversationQuerySchema.parse(query));
  const total = async (query) => (await listConversations(owner, id, conversationQuerySchema.parse(query))).total;
  const cases = records.map((each) =>
    toCase(
      each,
      each.turns[2].labels.map((label) => ({ label, turn: 2 })),
    ),
  );

  const filters = {
    echoing: { role: "customer", model: "small" },
    role_flip: { tool: "refund" },
    collusion: { "max.budget": "23" },
  };
  for (const [label, filter] of Object.entries(filters)) {
    const { findings } = await under({ label });
    expect(findings).toEqual(findingsOf(cases, label).findings);
    expect(findings[1].filter).toEqual({ label, ...filter });
    expect(await total(findings[1].filter)).toBe(findings[1].inside.flagged);
    expect(await total(filter)).toBe(findings[1].inside.total);
  }
  expect(await under({ role: "clerk" })).toMatchObject({ search: "no-flags", classified: 72 });
  expect(await under({ tool: "refund", "min.budget": "36" })).toMatchObject({ classified: 12, read: 12 });
  expect(await under({ show: "flagged" })).toMatchObject({ search: "chosen-by-result", findings: [] });
  expect(await total({ "min.budget": "lots" })).toBe(0);
});
