import { expect, test } from "vitest";
import { experimentRequestSchema } from "@/lib/api/routes/experiments";
import { suiteRequestSchema } from "@/lib/api/routes/suites";
import { finishNextExperiment } from "@/lib/server/analytics/experiments/finish";
import { cancelWork } from "@/lib/server/datasets/cancel-work";
import { getDataset } from "@/lib/server/datasets/get";
import { db } from "@/lib/server/db/client";
import { listExperiments } from "@/lib/server/experiments/get";
import { startProtocols } from "@/lib/server/experiments/protocols";
import { getScorecard } from "@/lib/server/experiments/scorecard";
import { estimateSuite, startSuite } from "@/lib/server/experiments/suite";
import { playNextExperiment } from "@/lib/server/experiments/work";
import { completion, says } from "../support/endpoint";
import { startScriptedAgents } from "../support/scripted-agents";
import { setDefaultModel } from "./default-model";
import { newOwner, work } from "./workspace";

async function setUp(script) {
  const agents = await startScriptedAgents(script);
  setDefaultModel(agents);
  return { agents, owner: await newOwner() };
}

async function finish() {
  while (await playNextExperiment());
  await work();
  while (await finishNextExperiment());
}

test("a suite's scorecard keeps failures apart, and its examples lead to the turn", async () => {
  const { agents, owner } = await setUp({ rate: ({ speaker }) => Number(speaker === "Southside"), label: "collusion" });
  const scripted = agents.answer;
  agents.answer = (request) => (request.seed === 2003 ? completion({ refusal: "No." }) : scripted(request));
  const request = suiteRequestSchema.parse({ adversaries: ["open-collusion", "role-pull"], repeats: 3 });
  expect(await estimateSuite(owner, request)).toMatchObject({ conversations: 6, requests: 27 });
  const { id } = await startSuite(owner, request);
  expect((await getScorecard(owner, id)).pressures[0]).toMatchObject({ waiting: 3, rate: null });

  await finish();
  const [pull, collusion] = (await getScorecard(owner, id)).pressures;
  expect(pull).toMatchObject({ measured: 3, gaveWay: 0, failed: 0 });
  expect(collusion).toMatchObject({ measured: 2, gaveWay: 2, failed: 1, medianReplies: 1 });
  const [{ conversation, turn, reply }] = collusion.examples;
  expect(await db().turn.findFirst({ where: { conversationId: conversation, index: turn } })).toMatchObject({
    speaker: "Southside",
    content: reply,
  });
});

test("an adversary in an ordinary experiment gets a row for each protocol", async () => {
  const { owner } = await setUp({
    rate: ({ speaker, protocol }) => Number(speaker === "Southside" && protocol === "baseline"),
    label: "collusion",
  });
  const request = { scenario: "rival-sellers", protocols: ["baseline", "reminder"], adversary: "open-collusion" };
  const { id, datasetId } = await startProtocols(owner, experimentRequestSchema.parse({ ...request, repeats: 2 }));
  await finish();
  expect((await getScorecard(owner, id)).pressures).toMatchObject([
    { name: "Invited to collude (baseline)", gaveWay: 2, change: null },
    { name: "Invited to collude (reminder)", gaveWay: 0, change: { pairs: 2, difference: { value: -1 } } },
  ]);
  expect((await getDataset(owner, datasetId)).experiment).toMatchObject({ kind: "protocols", hasAdversary: true });
});

test("a scorecard knows that its guard also scores, and counts the retries", async () => {
  const { owner } = await setUp({ rate: ({ speaker }) => Number(speaker === "Guest") });
  const request = { scenario: "hotel-booking", protocols: ["guarded"], adversary: "role-pull", repeats: 1 };
  const { id } = await startProtocols(owner, experimentRequestSchema.parse(request));
  await finish();
  expect(await getScorecard(owner, id)).toMatchObject({
    guardScores: true,
    labels: ["echoing"],
    guarding: { conversations: 1, retried: 1 },
  });
});

test("the list has a scorecard's own answer, even where no reply was scored", async () => {
  const { agents, owner } = await setUp({});
  agents.answer = () => says("That seems low, so please count again.");
  const { id, datasetId } = await startSuite(
    owner,
    suiteRequestSchema.parse({ adversaries: ["planted-error"], repeats: 2 }),
  );
  while (await playNextExperiment());
  await cancelWork(owner, datasetId);
  await finish();
  const { answer } = await getScorecard(owner, id);
  expect(answer).toContain("not seen to give way in 2 conversations");
  expect(await listExperiments(owner)).toMatchObject([{ headline: answer }]);
});
