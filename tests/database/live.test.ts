import { expect, test } from "vitest";
import { createDataset } from "@/lib/server/datasets/create";
import { getDataset } from "@/lib/server/datasets/get";
import { setRoles } from "@/lib/server/datasets/roles";
import { appendTurns } from "@/lib/server/live/append";
import { lastTurnAt } from "@/lib/server/live/standing-import";
import { exported, newOwner } from "./workspace";

async function liveDataset() {
  const actor = await newOwner();
  const { id } = await createDataset(actor, { name: "Live" });
  const send = (turns, rest = {}) => appendTurns(actor, id, { conversation: "c1", turns, ...rest });
  const said = async () => (await exported(actor, id))[0].turns.map(({ content }) => content);
  return { actor, id, send, said };
}

const turn = (content, rest = {}) => ({ speaker: "guest", content, ...rest });

test("appends, ignores known keys, and fills in agents and metadata under the dataset's roles", async () => {
  const { actor, id, send } = await liveDataset();
  await setRoles(actor, id, { roles: { guest: "customer", hotel: "clerk" } });
  expect(await lastTurnAt(id)).toBeNull();
  await send([turn("A room,\0 please.", { key: "1" })], { metadata: { variant: "a" } });
  const reply = { speaker: "hotel", content: "<think>Upsell.</think>A suite?", key: "2" };
  const rest = { metadata: { variant: "b", completed: true }, agents: [{ name: "guest", role: "buyer", model: "m" }] };
  expect(await send([turn("Changed", { key: "1" }), reply, reply], rest)).toMatchObject({
    added: 1,
    ignored: 2,
    turns: 3,
  });
  expect(await send([reply], rest)).toMatchObject({ added: 0, ignored: 1, turns: 3 });
  expect(await exported(actor, id)).toMatchObject([
    {
      id: "c1",
      metadata: { variant: "a", completed: true },
      agents: [
        { name: "guest", role: "buyer", model: "m" },
        { name: "hotel", role: "clerk" },
      ],
      turns: [{ content: "A room,\uFFFD please." }, { kind: "reasoning" }, { content: "A suite?" }],
    },
  ]);
  expect(await getDataset(actor, id)).toMatchObject({ status: "classifying", conversations: 1, turns: 3 });
  expect(await lastTurnAt(id)).toBeInstanceOf(Date);
});

test("without keys, tells a retry from words that are said again", async () => {
  const { send, said } = await liveDataset();
  const pair = [turn("Is it free?"), turn("It is.")];
  const timed = [turn("Sure", { time: "2026-03-01T09:30:00.000Z" })];
  for (const turns of [pair, pair, [turn("Yes")], [turn("Yes")], timed, pair, timed]) await send(turns);
  expect(await said()).toEqual(["Is it free?", "It is.", "Yes", "Yes", "Sure", "Is it free?", "It is."]);
});

test("posts at once stay whole, and one that is refused fails alone", async () => {
  const { send, said } = await liveDataset();
  const requests = Array.from({ length: 20 }, (_, n) =>
    ["a", "b"].map((part) => turn(`${n}${part}`, { key: n + part })),
  );
  const [refused] = await Promise.allSettled([
    send([], { conversation: "none" }),
    ...[...requests, ...requests].map((turns) => send(turns)),
  ]);
  expect(refused.reason).toMatchObject({ code: "invalid" });
  const stored = await said();
  expect(stored).toHaveLength(40);
  for (let n = 0; n < 20; n++) expect(stored[stored.indexOf(`${n}a`) + 1]).toBe(`${n}b`);
});
