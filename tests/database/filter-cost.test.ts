import { range } from "d3-array";
import { expect, test } from "vitest";
import { conversationQuerySchema } from "@/lib/api/routes/conversations";
import { deleteDataset } from "@/lib/server/datasets/delete";
import { purgeNextDataset } from "@/lib/server/datasets/purge";
import { db, sql } from "@/lib/server/db/client";
import { findScope } from "@/lib/server/query/dataset";
import { conversationFilter } from "@/lib/server/query/filter";
import { frozenScores, NOW } from "@/lib/server/query/frozen";
import { selectedFlags, selectedScores } from "@/lib/server/query/selection";
import { mostRows } from "./plans";
import { datasetFlagged, newOwner } from "./workspace";

test("under a filter, no query compares each conversation with every result", async () => {
  const owner = await newOwner();
  const talks = range(2000).map((place) => ({
    id: `c${place}`,
    metadata: { variant: place % 2 ? "fix" : "baseline" },
    agents: [{ name: "a", role: place % 3 ? "buyer" : "seller" }],
    turns: [{ speaker: "a", content: `Offer ${place}.`, labels: place % 5 ? [] : ["echoing"] }],
  }));
  const scope = await findScope(owner, await datasetFlagged(owner, talks));
  await db().$executeRaw`ANALYZE "Conversation", "Result", "Flag"`;
  const stored = await db().result.count();

  for (const filter of ["role=buyer", "role=buyer&show=clean", "role=buyer&meta.variant=fix&status=unreviewed"]) {
    const query = conversationQuerySchema.parse(Object.fromEntries(new URLSearchParams(filter)));
    const selection = { ...scope, query };
    const classified = sql`${selectedScores(owner, selection)} WHERE r.state = 'classified'`;
    const frozen = sql`${frozenScores(owner, { ...scope, lastPosition: NOW })} WHERE ${conversationFilter({ ...query, show: undefined })} AND r.state = 'classified'`;
    for (const from of [classified, frozen, selectedFlags(owner, selection)]) {
      // It takes tens of thousands of conversations to mislead the planner. Here it is told that comparing them is free.
      const [, [explained]] = await db().$transaction([
        db().$executeRaw`SELECT set_config('enable_hashjoin', 'off', true), set_config('enable_mergejoin', 'off', true),
          set_config('enable_seqscan', 'off', true), set_config('cpu_tuple_cost', '0', true), set_config('cpu_operator_cost', '0', true)`,
        db().$queryRaw`EXPLAIN (ANALYZE, FORMAT JSON) SELECT count(*) FROM ${from}`,
      ]);
      expect(mostRows(explained["QUERY PLAN"][0].Plan), filter).toBeLessThanOrEqual(5 * stored);
    }
  }

  await deleteDataset(owner, scope.datasetId);
  while (await purgeNextDataset());
});
