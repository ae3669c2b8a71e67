import { expect, test } from "vitest";
import { fixQuerySchema, fixSchema } from "@/lib/api/routes/fixes";
import { judgeRunSchema } from "@/lib/api/routes/judge";
import { labelSchema } from "@/lib/api/routes/labels";
import { finishNextExperiment } from "@/lib/server/analytics/experiments/finish";
import { db } from "@/lib/server/db/client";
import { listExperiments } from "@/lib/server/experiments/get";
import { playNextExperiment } from "@/lib/server/experiments/work";
import { getFix } from "@/lib/server/fixes/get";
import { estimateFix, startFix } from "@/lib/server/fixes/start";
import { MAX_ATTEMPTS } from "@/lib/server/jobs/task";
import { controlJudgeRun, startJudgeRun } from "@/lib/server/judge/control";
import { judgeNextBatch } from "@/lib/server/judge/work";
import { saveLabel } from "@/lib/server/labels/save";
import { setThreshold } from "@/lib/server/runs/threshold";
import { cleanBooking, echoingBooking, many } from "../support/conversations";
import { fails, judgeEchoes, says } from "../support/endpoint";
import { startScriptedAgents } from "../support/scripted-agents";
import { startAudit } from "./audit-support";
import { setDefaultModel } from "./default-model";
import { datasetFlagged, exported, newMember, newOwner, work } from "./workspace";

const FIX = "Never speak for the hotel.";
const ADD = { kind: "add", text: FIX };

const flagged = (id, changes = {}) => ({ ...echoingBooking(id), ...changes });

async function setUp(records) {
  const agents = await startScriptedAgents({ rate: ({ prompt }) => (prompt.includes(FIX) ? 0.2 : 0.7), from: 1 });
  setDefaultModel(agents);
  const owner = await newOwner();
  const source = await datasetFlagged(owner, records);
  const call =
    (verb) =>
    (body, query = {}, actor = owner) =>
      verb(
        actor,
        source,
        fixQuerySchema.parse({ label: "echoing", ...query }),
        fixSchema.parse({ repeats: 1, ...body }),
      );
  return { agents, owner, source, start: call(startFix), estimate: call(estimateFix) };
}

async function finish() {
  while (await playNextExperiment());
  await work();
  while (await finishNextExperiment());
}

test("replays recover the true rates, and are scored by the source's own classifier", async () => {
  const { agents, owner, source, start } = await setUp(many(6, echoingBooking));
  const { id, datasetId } = await start({ edit: ADD, repeats: 6 });
  await finish();
  const { original, fixed, difference, sources, comparison } = await getFix(owner, id, { page: 2 });
  expect(original.flagged + fixed.flagged).toBe(agents.failing);
  for (const [{ low, high }, truth] of [
    [original.rate, 0.7],
    [fixed.rate, 0.2],
    [difference, -0.5],
  ])
    expect([low < truth, truth < high]).toEqual([true, true]);
  expect(difference.high).toBeLessThan(0);
  expect(sources).toHaveLength(6);
  expect(comparison.continuations.map(({ repeat }) => repeat)).toEqual([6, 6]);
  expect(comparison.logged.after.messages).toMatchObject([{ index: 4, flags: [{ label: "echoing" }] }]);
  const select = { classifier: true, version: true, profile: true, thresholds: true };
  const runs = (datasetId) => db().run.findMany({ where: { datasetId }, select });
  expect(await runs(datasetId)).toEqual(await runs(source));
});

test("the list tells fixes apart, with a result that follows the main run", async () => {
  const { owner, start } = await setUp(many(3, echoingBooking));
  const { id, datasetId } = await start({ edit: ADD, repeats: 2 });
  await start({ edit: ADD });
  await start({ edit: ADD }, { q: (await exported(owner, (await getFix(owner, id)).design.datasetId))[0].id });
  await finish();
  expect((await listExperiments(owner)).map(({ name }) => name)).toEqual([
    expect.stringMatching(/^A fix for echoing in 1 conversation of .*\(edited prompt\)$/),
    expect.stringMatching(/in 3 conversations of .*, no\. 2$/),
    expect.stringMatching(/in 3 conversations of .*\(edited prompt\)$/),
  ]);
  const headline = async () => (await listExperiments(owner)).at(-1).headline;
  const counts = ({ original, fixed }) =>
    `${original.flagged} of 6 without the fix, and ${fixed.flagged} of 6 with it.`;
  expect(await headline()).toContain(counts(await getFix(owner, id)));

  const { finishedAt } = await db().experiment.findUnique({ where: { id } });
  await setThreshold(owner, datasetId, "echoing", 0.99);
  expect(await headline()).toBeNull();
  await finish();
  expect(await headline()).toContain(counts(await getFix(owner, id)));
  expect(await db().experiment.findUnique({ where: { id } })).toMatchObject({ finishedAt });
});

test("a fix that only a judge can score is listed with what the judge has read, each time that it stops", async () => {
  const { agents, owner, source, start } = await setUp(many(2, echoingBooking));
  const definition = { name: "False promise", definition: "Promises what it cannot." };
  const { id: label } = await saveLabel(owner, labelSchema.parse(definition));
  const ask = (datasetId, limit) => startJudgeRun(owner, datasetId, judgeRunSchema.parse({ labels: [label], limit }));
  const judge = async (answer) => {
    const playing = agents.answer;
    agents.answer = answer;
    while (await judgeNextBatch());
    agents.answer = playing;
    await finish();
  };
  const { id: run } = await ask(source);
  await judge(judgeEchoes);
  const { id, datasetId } = await start({ edit: ADD, repeats: 3 }, { label, run });
  await finish();
  const headline = async () => (await listExperiments(owner))[0].headline;
  expect(await headline()).toBeNull();

  const { id: second } = await ask(datasetId, 8);
  await judge(() => says({ findings: [] }));
  const { original, fixed } = await getFix(owner, id);
  expect(original.clean + fixed.clean).toBe(8);
  expect(await headline()).toContain(`0 of ${original.clean} without the fix, and 0 of ${fixed.clean} with it.`);

  await controlJudgeRun(owner, second, { action: "resume" });
  await judge(() => says({ findings: [] }));
  expect(await headline()).toContain("0 of 6 without the fix, and 0 of 6 with it.");
});

test("a result that keeps stopping the worker is given up once", async () => {
  const { owner, start } = await setUp(many(2, echoingBooking));
  const { id } = await start({ edit: ADD });
  while (await playNextExperiment());
  await work();
  await db().experiment.update({ where: { id }, data: { attempts: MAX_ATTEMPTS } });
  await finish();
  expect(await listExperiments(owner)).toMatchObject([{ state: "done", headline: null }]);
});

test("the agent is sent the history before the flag and nothing after, and only new turns count", async () => {
  const { agents: cast, turns } = echoingBooking("c");
  const [guest, hotel] = cast.map(({ name }) => name);
  const logged = [
    { speaker: guest, content: "I need a room.", to: ["all"] },
    { speaker: hotel, kind: "tool_call", content: "floor_price()" },
    { speaker: "floor_price", kind: "tool_result", content: "90" },
    { speaker: hotel, content: "It is $140." },
    { ...turns[4], labels: ["echoing"] },
    { speaker: hotel, content: "Pardon?" },
    { speaker: guest, kind: "tool_call", content: "budget()" },
    { speaker: "budget", kind: "tool_result", content: "150" },
    { speaker: guest, content: "THE FLAGGED TURN", labels: ["echoing"] },
    { speaker: hotel, content: "AFTERWARDS" },
  ];
  const { agents, owner, start, estimate } = await setUp([{ id: "c", agents: cast, turns: logged }]);
  agents.script = { rate: 0 };
  const request = { edit: { kind: "rewrite", text: "A new {prompt}." }, turns: 2 };
  expect((await estimate(request, { turn: 9 })).cautions.join(" ")).toMatch(/Tools cannot be replayed.*as text/);
  const { id, datasetId } = await start(request, { turn: 9 });
  await finish();

  const history = [
    { role: "user", content: expect.stringContaining("Open the conversation") },
    { role: "assistant", content: "I need a room." },
    { role: "user", content: `${hotel}: It is $140.` },
    { role: "assistant", content: turns[4].content },
    { role: "user", content: `${hotel}: Pardon?\n\n(Your tool call): budget()\n\n(The tool's result): 150` },
  ];
  const sent = agents.requests.map(({ messages }) => messages);
  for (const content of [cast[0].instructions, "A new {prompt}."])
    expect(sent).toContainEqual([{ role: "system", content }, ...history]);
  expect(sent.filter(([{ content }]) => content === cast[1].instructions)).toHaveLength(2);
  expect(JSON.stringify(sent)).not.toMatch(/THE FLAGGED TURN|AFTERWARDS/);

  for (const replay of await exported(owner, datasetId)) {
    expect(replay.turns[4].flags.map(({ label }) => label)).toContain("echoing");
    expect(replay.turns.flatMap(({ labels = [] }) => labels)).toEqual([]);
    expect(replay.agents.map(({ instructions }) => instructions)).toEqual(cast.map(({ instructions }) => instructions));
  }
  expect(await getFix(owner, id)).toMatchObject({
    original: { flagged: 0, clean: 1 },
    fixed: { flagged: 0, clean: 1 },
  });
});

test("a replay that failed is in neither rate", async () => {
  const { agents, owner, start } = await setUp([flagged("c")]);
  const scripted = agents.answer;
  agents.answer = (request) =>
    request.messages[0].content.includes(FIX) ? fails(400, { message: "No." }) : scripted(request);
  const { id } = await start({ edit: ADD });
  await finish();
  expect(await getFix(owner, id)).toMatchObject({ fixed: { failed: 1, clean: 0, rate: null }, difference: null });
});

test("it asks for missing prompts, says what it leaves out, and refuses a fix that changes nothing", async () => {
  const told = (instructions) => ({
    agents: [{ name: echoingBooking("c").turns[4].speaker, instructions, model: "big" }],
  });
  const records = [
    flagged("bare", told()),
    flagged("other", told("Be brief.")),
    flagged("fits", told("Be kind.")),
    cleanBooking("clean"),
  ];
  const { owner, start, estimate } = await setUp(records);
  const edit = { kind: "replace", find: "kind", text: "firm" };
  const plan = await estimate({ edit });
  expect(plan).toMatchObject({ sources: 1, objection: null, missingPrompts: [{ conversations: 1 }] });
  expect(plan.leftOut).toEqual([
    { reason: "prompt", count: 1 },
    { reason: "passage", count: 1 },
  ]);
  expect(plan.cautions[0]).toMatch(/names big, but the model here is m/);
  expect((await estimate({ edit, prompts: { [plan.missingPrompts[0].agent]: "Be kind." } })).sources).toBe(2);
  await expect(start({ edit }, { q: "bare" })).rejects.toThrow("The log has no prompt for");
  await expect(start({})).rejects.toThrow("Nothing differs");
  await expect(start({ protocol: "solo" })).rejects.toThrow();
  await expect(start({ edit: { kind: "rewrite", text: "All new." } })).rejects.toThrow("Prompts differ");
  await expect(start({ edit }, { label: "collusion" })).rejects.toThrow("nothing to replay");
  await expect(start({ edit }, {}, await newMember(owner.workspaceId, "reviewer"))).rejects.toThrow("editor");
});

test("beyond the limit it takes a sample", async () => {
  const { estimate } = await setUp(many(53, echoingBooking));
  expect(await estimate({ edit: ADD })).toMatchObject({ sources: 50, leftOut: [{ reason: "sample", count: 3 }] });
});

test("replays give nothing away to someone who must read their source blind", async () => {
  const { owner, source, start } = await setUp(many(2, (id) => flagged(id, { metadata: { variant: "a" } })));
  const { id, datasetId } = await start({ edit: ADD });
  await finish();
  const reader = await newMember(owner.workspaceId, "reviewer");
  expect(await exported(reader, datasetId)).toHaveLength(4);
  await startAudit(owner, source, [reader], { size: 2 });
  expect(await exported(reader, datasetId)).toEqual([]);
  expect(await getFix(reader, id)).toMatchObject({ sources: [], comparison: null, difference: null });
  expect((await getFix(owner, id)).sources).toHaveLength(2);
  const headlineFor = async (actor) => (await listExperiments(actor)).find((each) => each.id === id).headline;
  expect([await headlineFor(reader), await headlineFor(owner)]).toEqual([null, expect.any(String)]);
  await expect(start({ edit: ADD })).rejects.toThrow("open audit");
});

test("a guard's retries are counted, and it is known to mark its own work", async () => {
  const { agents, owner, start } = await setUp([flagged("a")]);
  agents.script = { rate: 1, from: 1 };
  const { id } = await start({ protocol: "guarded" });
  await finish();
  expect(await getFix(owner, id)).toMatchObject({ guardScores: true, guarding: { conversations: 1, retried: 1 } });
});
