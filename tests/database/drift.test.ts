import { range, sum } from "d3-array";
import { randomInt, randomLcg } from "d3-random";
import { expect, test } from "vitest";
import { conversationQuerySchema } from "@/lib/api/routes/conversations";
import { driftLines } from "@/lib/server/analytics/drift/get";
import { listConversations } from "@/lib/server/conversations/list";
import { exportDataset } from "@/lib/server/datasets/export";
import { getDataset } from "@/lib/server/datasets/get";
import { datasetFlagged, newOwner } from "./workspace";

const parse = (parameters) => conversationQuerySchema.parse(parameters);

/** Panels with shared roles, agents with no role or no message, tool calls, blank messages and uneven lengths. */
function panels() {
  const random = randomInt.source(randomLcg(7));
  const draw = (below) => random(below)();
  return range(24).map((place) => {
    const agents = [
      { name: "lead", role: "chair", model: "m1" },
      { name: "a", role: "doctor", model: "m2" },
      { name: "b", role: "doctor" },
      { name: `guest ${draw(6)}`, model: "m1" },
    ];
    const turns = range(4 + draw(place === 0 ? 200 : 30)).map((index) => {
      const [speaker, kind] = [agents[draw(4)].name, index < 4 ? 9 : draw(10)];
      if (kind === 0) return { speaker, content: "look()", kind: "tool_call" };
      if (kind === 1) return { speaker, content: "" };
      return { speaker, content: `Turn ${index}.`, labels: [["echoing"], ["role_flip"]][draw(8)] ?? [] };
    });
    return { id: `c${place}`, metadata: place % 5 ? { arm: place % 2 === 0 } : {}, agents, turns };
  });
}

function messagesOf({ id, agents, metadata, turns }) {
  const spoken = {};
  return turns.flatMap(({ speaker, kind, content, labels }, index) => {
    if (kind) return [];
    spoken[speaker] = (spoken[speaker] ?? 0) + 1;
    const { role = speaker, model = "(none)" } = agents.find(({ name }) => name === speaker);
    const lines = { role, model, "meta.arm": String(metadata.arm ?? "(none)") };
    return { id, index, speaker, lines, own: spoken[speaker], content, flagged: labels?.includes("echoing") };
  });
}

const idsOf = (messages) => [...new Set(messages.map(({ id }) => id))].sort();

test("every point matches a recount, and its filter finds exactly its turns", async () => {
  const owner = await newOwner();
  const records = panels();
  const id = await datasetFlagged(owner, records);
  const dataset = await getDataset(owner, id);
  const cases = [
    [{ split: "role" }, 5, () => true],
    [{ split: "model" }, 3, () => true],
    [{ split: "meta.arm", agent: "a" }, 3, ({ speaker }) => speaker === "a"],
    [{ split: "role", model: "m2", "meta.arm": "true" }, 1, (m) => m.speaker === "a" && m.lines["meta.arm"] === "true"],
  ];
  for (const [filter, count, isChosen] of cases) {
    const lines = await driftLines(owner, dataset, parse(filter), "echoing");
    expect(lines).toHaveLength(count);
    const names = lines.flatMap(({ name }) => name ?? []);
    for (const { name, remaining, each, by } of lines) {
      const isOnLine = (value) => (name === null ? !names.includes(value) : value === name);
      const messages = records.flatMap(messagesOf).filter((m) => isChosen(m) && isOnLine(m.lines[filter.split]));
      const within = ({ from, to }) => messages.filter(({ own, content }) => content && from <= own && own <= to);
      const flagsIn = (point) => within(point).filter(({ flagged }) => flagged);
      expect(remaining).toEqual(remaining.map((_, index) => idsOf(messages.filter(({ own }) => own > index)).length));
      expect(sum(each, ({ total }) => total)).toBe(messages.filter(({ content }) => content).length);
      for (const point of each)
        expect(point).toMatchObject({ total: within(point).length, flagged: flagsIn(point).length });

      let clean = 1;
      for (const point of by) {
        const earlier = idsOf(flagsIn({ from: 1, to: point.to - 1 }));
        const atRisk = idsOf(messages.filter((m) => m.own === point.to && !earlier.includes(m.id))).length;
        clean *= 1 - (idsOf(flagsIn(point)).length - earlier.length) / atRisk;
        expect(point).toMatchObject({ conversations: atRisk, flagged: idsOf(flagsIn(point)).length });
        expect(point.value).toBeCloseTo(1 - clean);
      }

      for (const point of [each[0], each.at(-1), by.at(-1)]) {
        const line = name === null ? { otherThan: JSON.stringify(names) } : { line: name };
        const query = parse({ ...filter, ...line, label: "echoing", ownTurn: `${point.from}-${point.to}` });
        const { rows } = await listConversations(owner, id, query);
        expect(rows.map((row) => [row.externalId, row.matchedTurn]).sort()).toEqual(
          idsOf(flagsIn(point)).map((each) => [each, flagsIn(point).find((m) => m.id === each).index]),
        );
        let csv = "";
        for await (const text of (await exportDataset(owner, id, query, "csv")).lines) csv += text;
        expect(csv.trim().split("\n")).toHaveLength(1 + flagsIn(point).length);
        expect(await driftLines(owner, dataset, query, "echoing")).toBe(lines);
      }
    }
  }
  expect(await driftLines(await newOwner(), dataset, parse({}), "echoing")).toEqual([]);
  for (const [status, flags] of [
    ["unreviewed", records.flatMap(messagesOf).filter((m) => m.flagged).length],
    ["added", 0],
  ]) {
    const lines = await driftLines(owner, dataset, parse({ status }), "echoing");
    expect(
      sum(
        lines.flatMap(({ each }) => each),
        ({ flagged }) => flagged,
      ),
    ).toBe(flags);
  }
});

test.each([{ ownTurn: "0" }, { ownTurn: "7-3" }, { ownTurn: "x" }, { otherThan: "buyer" }, { split: "name" }])(
  "the filter %j is refused by name",
  (parameters) => {
    expect(conversationQuerySchema.safeParse(parameters).error.issues[0].path).toEqual(Object.keys(parameters));
  },
);
