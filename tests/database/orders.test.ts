import { range, shuffler, sort } from "d3-array";
import { randomLcg } from "d3-random";
import { expect, test } from "vitest";
import { conversationQuerySchema } from "@/lib/api/routes/conversations";
import { listConversations } from "@/lib/server/conversations/list";
import { db } from "@/lib/server/db/client";
import { importNextFile } from "@/lib/server/imports/process";
import { triageBatch } from "@/lib/server/verdicts/triage";
import { datasetFlagged, newOwner, upload } from "./workspace";

const LABELS = ["echoing", "role_flip", "repetition_loop"];

/** Sixty conversations with many ties, some verdicts, and three that an audit hides. What it returns leaves those out. */
async function seeded() {
  const random = randomLcg(7);
  const below = (limit) => Math.floor(random() * limit);
  const owner = await newOwner();
  const records = shuffler(random)(range(100, 160)).map((name) => ({
    id: `${name}`,
    metadata: { arm: `${below(3)}` },
    turns: range(2 + below(4)).map((turn) => ({
      speaker: "ab"[turn % 2],
      content: `Turn ${turn} of ${name}`,
      time: `2026-03-0${1 + (name % 5)}T00:00:00Z`,
      labels: LABELS.filter(() => random() < 0.15),
    })),
  }));
  const id = await datasetFlagged(owner, records);
  const run = await db().run.findFirstOrThrow({ where: { datasetId: id } });
  await db().$executeRaw`
    UPDATE "Flag" SET score = 0.6 + 0.1 * (("conversationPosition" - first + turn * length(label)) % 4)
    FROM (SELECT min(position) AS first FROM "Conversation" WHERE "datasetId" = ${id}) start WHERE "runId" = ${run.id}`;
  const read = async () => {
    const rows = await db().conversation.findMany({
      where: { datasetId: id, auditItems: { none: {} } },
      include: { results: { include: { flags: { orderBy: [{ turn: "asc" }, { label: "asc" }] } } } },
      orderBy: { position: "asc" },
    });
    return rows.map((row) => ({ ...row, result: row.results[0], flags: row.results[0]?.flags ?? [] }));
  };
  const flagged = (await read()).filter(({ flags }) => flags.length > 0);
  const judged = flagged.flatMap(({ flags }) => flags).filter(() => random() < 0.4);
  const { userId, workspaceId } = owner;
  await db().verdict.createMany({
    data: judged.map(({ conversationId, turn, label }) => ({
      conversationId,
      turnIndex: turn,
      label,
      userId,
      value: "yes",
    })),
  });
  const items = flagged
    .slice(0, 3)
    .map((each, position) => ({ id: each.id, conversationId: each.id, userId, turnCount: 2, stratum: 0, position }));
  await db().audit.create({
    data: { id, workspaceId, groupBy: "dataset", seed: 1, hidePrompts: false, strata: [], items: { create: items } },
  });
  const isJudged = (flag) =>
    judged.some((each) => ["conversationId", "turn", "label"].every((key) => each[key] === flag[key]));
  return { owner, id, run, read, isJudged };
}

test("every page of the table is what sorting all the conversations would give", async () => {
  const { owner, id, read, isJudged } = await seeded();
  const filters = [
    [{}, () => true],
    [{ show: "flagged", "meta.arm": "1" }, (c) => c.flags.length > 0 && c.metadata.arm === "1"],
    [{ show: "unclassified" }, (c) => !c.result],
    [{ label: "echoing" }, (c) => c.flags.some((flag) => flag.label === "echoing")],
    [{ status: "unreviewed" }, (c) => !c.flags.every(isJudged)],
  ];
  const keys = {
    position: (c) => c.position,
    id: (c) => Number(c.externalId),
    turns: (c) => c.turnCount,
    flags: (c, label) => c.result && c.flags.filter((flag) => !label || flag.label === label).length,
    firstFlag: (c) => c.flags[0]?.turn,
    time: (c) => c.startedAt.getTime(),
  };
  const check = async (sorts) => {
    const all = await read();
    for (const [filter, keeps] of filters)
      for (const [by, order] of sorts) {
        const rank = (c) => (keys[by](c, filter.label) ?? Number.NaN) * (order === "asc" ? 1 : -1);
        const expected = sort(all.filter(keeps), (c) => (Number.isNaN(rank(c)) ? 1e15 : rank(c))).map((c) => c.id);
        const listed = [];
        for (let page = 1; page === 1 || listed.length < expected.length; page++) {
          const query = conversationQuerySchema.parse({ ...filter, sort: by, order, page });
          const answer = await listConversations(owner, id, query);
          expect([answer.total, answer.page]).toEqual([expected.length, page]);
          listed.push(...answer.rows.map((row) => row.id));
        }
        expect(listed, JSON.stringify([filter, by, order])).toEqual(expected);
      }
  };
  await check(Object.keys(keys).map((by, place) => [by, place % 2 ? "desc" : "asc"]));

  const leftOut = (await read()).filter((_, place) => place % 7 === 0).map((c) => c.id);
  await db().result.deleteMany({ where: { conversationId: { in: leftOut } } });
  await check([
    ["flags", "asc"],
    ["firstFlag", "desc"],
    ["turns", "desc"],
  ]);
});

test.for([{ order: "score" }, { order: "doubt" }, { order: "score", label: "echoing" }])(
  "triage by %o goes through the open conversations as ranking them all would",
  async (query) => {
    const { owner, id, run, read, isJudged } = await seeded();
    const all = (await read()).map((c) => ({
      id: c.id,
      flags: c.flags.filter((flag) => !query.label || flag.label === query.label),
    }));
    const rank = ({ score, label }) => (query.order === "score" ? -score : score - run.thresholds[label]);
    const open = all.filter(({ flags }) => !flags.every(isJudged));
    const flags = all.flatMap((c) => c.flags);

    const seen = [];
    let after: string | undefined;
    do {
      const batch = await triageBatch(owner, id, { ...query, after });
      expect([batch.total, batch.done]).toEqual([flags.length, flags.filter(isJudged).length]);
      seen.push(...batch.conversations.map((each) => each.id));
      after = batch.next;
    } while (after);
    expect(seen).toEqual(sort(open, (c) => Math.min(...c.flags.map(rank))).map((c) => c.id));
  },
);

test("a search that was made before sees what has since come and gone", async () => {
  const owner = await newOwner();
  const saying = (id) => ({ id, turns: [{ speaker: "a", content: `The price for ${id}` }] });
  const id = await datasetFlagged(owner, [saying("first")]);
  const found = async () =>
    (await listConversations(owner, id, conversationQuerySchema.parse({ q: "price", sort: "id" }))).rows.map(
      (row) => row.externalId,
    );
  expect(await found()).toEqual(["first"]);
  await upload(owner, id, [saying("second")]);
  await importNextFile();
  expect(await found()).toEqual(["second", "first"]);
  await db().conversation.deleteMany({ where: { datasetId: id, externalId: "first" } });
  expect(await found()).toEqual(["second"]);
});
