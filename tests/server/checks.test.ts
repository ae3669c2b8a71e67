import { execFile, spawnSync } from "node:child_process";
import { readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";
import { afterAll, describe, expect, inject, test } from "vitest";
import { connect } from "@/lib/server/db/connection";
import { runningEmbeddedUrl } from "@/lib/server/db/lifecycle";
import { cleanBooking, echoingBooking, jsonl, many, parseJsonl } from "../support/conversations";
import { fails, says, startEndpoint } from "../support/endpoint";
import { copyOf, discard } from "../support/servers";
import { newTeam } from "../support/team";
import { client, command, newDataFolder, serve } from "../support/turnwise";

const CHECKS = "/api/v1/checks";
const site = inject("site");
const { owner } = await newTeam(site);
const scratch = newDataFolder();
afterAll(() => rmSync(scratch, { recursive: true }));

const upTo = (conversation, count) => ({ ...conversation, turns: conversation.turns.slice(0, count) });
const endingIn = (content) => ({ turns: [...cleanBooking("c").turns, { speaker: "guest", content }] });
const ECHO = upTo(echoingBooking("c"), 5);
const [echo, inRole] = [ECHO, cleanBooking("c")].map(({ turns }) => turns[4].content);

async function analyze(conversation, ...flags) {
  const file = join(scratch, "logs.jsonl");
  writeFileSync(file, jsonl([conversation]));
  return parseJsonl(await command(scratch, "analyze", file, "--json", ...flags))[0].turns;
}

test.for([["builtin"], ["builtin-fast", "--fast"]])(
  "%s answers as analyze does, turn by turn",
  async ([id, ...flags]) => {
    const conversation = { ...echoingBooking("c"), metadata: { task: "Book a room." } };
    const expected = await analyze(conversation, ...flags);
    expect(expected[4].flags).toMatchObject([{ label: "echoing" }]);
    for (const [turn, { speaker, scores, flags }] of expected.entries()) {
      const path = `${CHECKS}?classifier=${id}`;
      // A draft that the agent threw away must leave no mark.
      const history = conversation.turns.slice(0, turn);
      await owner.json("POST", path, { ...conversation, turns: [...history, { speaker, content: echo }] });
      const check = await owner.json("POST", path, upTo(conversation, turn + 1));
      expect(check).toEqual({ scores, flags, classifier: { id, version: expect.any(String) } });
    }
  },
);

test("a tuned classifier is named by id or name, and an ingest token is shown no stored text", async () => {
  const id = await owner.upload(jsonl([...many(3, echoingBooking, "e"), ...many(3, cleanBooking)]));
  await owner.waitFor(id);
  for (const { turns } of parseJsonl(await (await owner.send("GET", `/api/v1/datasets/${id}/export`)).text()))
    await owner.json("PUT", `/api/v1/turns/${turns[4].id}/verdicts/echoing`, {
      value: turns[4].content === echo ? "yes" : "no",
    });
  await owner.json("POST", "/api/v1/runs", { datasetIds: [id], classifier: "tuned" });
  await owner.waitFor(id);
  const [tuned] = (await owner.json("GET", "/api/v1/classifiers")).classifiers;
  const file = join(scratch, "tuned.json");
  writeFileSync(file, await (await owner.send("GET", `/api/v1/classifiers/${tuned.id}/file`)).text());
  const { scores, flags } = (await analyze(ECHO, "--tuned", file))[4];
  const path = `${CHECKS}?classifier=${tuned.id}`;

  const check = await owner.json("POST", path, ECHO);
  expect(check.scores).toEqual(scores);
  expect(check.scores).not.toEqual((await owner.json("POST", CHECKS, ECHO)).scores);
  expect(check.flags).toEqual(flags.map((flag) => ({ ...flag, like: expect.objectContaining({ text: echo }) })));
  expect(await owner.json("POST", CHECKS, { ...ECHO, classifier: tuned.name })).toEqual(check);

  const { token } = await owner.json("POST", `/api/v1/datasets/${id}/ingest-tokens`, { name: "Agents" });
  const sent = await client(site.url, token).json("POST", path, ECHO);
  expect(sent.flags).toEqual(flags.map(({ like, ...flag }) => flag));

  expect((await owner.send("POST", `${path}&version=2`, ECHO)).status).toBe(404);
  expect((await (await newTeam(site)).owner.send("POST", path, ECHO)).status).toBe(404);
});

test("the last message is scored, whatever follows it and without its reasoning", async () => {
  const { scores } = await owner.json("POST", CHECKS, endingIn(echo));
  const { turns } = endingIn(`<think>I should answer.</think>${echo}`);
  const call = { speaker: "guest", kind: "tool_call", content: "pay()" };
  expect((await owner.json("POST", CHECKS, { turns: [...turns, call] })).scores).toEqual(scores);
});

test.for([
  [" ", "empty"],
  ["Здравствуйте, я хотел бы забронировать номер на двоих.", "reads only English"],
  ["<think>What now?</think>", "only reasoning"],
])("%j is neither flagged nor clean", async ([content, reason]) => {
  expect(await owner.json("POST", CHECKS, endingIn(content))).toEqual({
    unclassified: expect.stringContaining(reason),
    classifier: expect.anything(),
  });
});

test.for([
  [400, "Turns is missing", {}],
  [400, "no message", { turns: [] }],
  [400, 'Turn 2 has no "content"', { turns: [ECHO.turns[0], { speaker: "a" }] }],
  [400, "Turn 1 is not an object", `{"turns": ${"[".repeat(20_000)}${"]".repeat(20_000)}}`],
  [404, "no such tuned classifier", { ...ECHO, classifier: "judge" }],
  [413, "2,000 turns", { turns: Array(2001).fill(ECHO.turns[0]) }],
])("bad input gets %i and %j", async ([status, message, body]) => {
  const response = await owner.send("POST", CHECKS, body);
  expect([response.status, (await response.json()).error.message]).toEqual([status, expect.stringContaining(message)]);
});

test("the guard's process writes nothing, turns away a crowd, and is replaced when it dies", async () => {
  const template = inject("template");
  const server = await serve(copyOf(template));
  try {
    const caller = client(server.url, template.token);
    const database = await connect(await runningEmbeddedUrl(server.folder));
    // Only a transaction that writes takes an id.
    const nextId = async () =>
      (await database.query("SELECT pg_snapshot_xmax(pg_current_snapshot()) AS id")).rows[0].id;
    const first = await caller.json("POST", CHECKS, ECHO);
    // The worker's own upkeep may write at any moment, so it is enough that one check goes by with no write.
    const writesDuringCheck = async () => {
      const before = await nextId();
      await caller.json("POST", CHECKS, endingIn(`This is message ${before}.`));
      return (await nextId()) - before;
    };
    await expect.poll(writesDuringCheck, { timeout: 10_000 }).toBe(0);
    await database.end();

    const guard = server.pidOf("guard");
    process.kill(guard, "SIGSTOP");
    const crowd = Array.from({ length: 33 }, () => caller.send("POST", CHECKS, ECHO));
    const refused = await Promise.race(crowd);
    expect([refused.status, refused.headers.get("retry-after")]).toEqual([429, "1"]);
    await caller.json("GET", "/api/v1/datasets");

    process.kill(guard, "SIGKILL");
    expect((await Promise.all(crowd)).filter(({ status }) => status === 503)).toHaveLength(32);
    expect(await caller.json("POST", CHECKS, ECHO)).toEqual(first);
  } finally {
    await discard(server);
  }
});

describe.for([
  ["examples/guard.ts", process.execPath, "--import", "tsx"],
  ["examples/guard.py", "python3"],
])("%s", ([file, program, ...flags]) => {
  const isMissing = Boolean(spawnSync(program, ["--version"]).error);

  /** The model leaves its role until it is reminded. */
  async function play(server) {
    const model = await startEndpoint(({ messages }) => says(messages[0].content.includes("Remember") ? inRole : echo));
    const env = {
      PATH: process.env.PATH,
      TURNWISE_SERVER: server,
      TURNWISE_TOKEN: owner.token,
      OPENAI_BASE_URL: model.url,
      OPENAI_API_KEY: "none",
      TURNWISE_MODEL: "scripted",
    };
    const { stdout, stderr } = await promisify(execFile)(program, [...flags, file], { env }).finally(model.close);
    return { reply: stdout.trim(), drafts: model.requests.length, warned: stderr.includes("Not checked") };
  }

  test.skipIf(isMissing)("reminds the agent of its role, and sends its second draft", async () => {
    await owner.json("POST", CHECKS, ECHO);
    expect(await play(site.url)).toEqual({ reply: inRole, drafts: 2, warned: false });
  });

  test.skipIf(isMissing)("fails open", async () => {
    const busy = await startEndpoint(() => fails(429, { message: "Busy." }));
    expect(await play(busy.url).finally(busy.close)).toEqual({ reply: echo, drafts: 1, warned: true });
  });

  test("is shown whole in the docs", () => {
    expect(readFileSync("docs/guard.md", "utf8")).toContain(readFileSync(file, "utf8"));
  });
});
