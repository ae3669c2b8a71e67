import { afterAll, afterEach, beforeAll, expect, onTestFinished, test, vi } from "vitest";
import { experimentRequestSchema } from "@/lib/api/routes/experiments";
import { db } from "@/lib/server/db/client";
import { listEndpoints } from "@/lib/server/endpoints/list";
import { addEndpoint, changeEndpoint, removeEndpoint } from "@/lib/server/endpoints/manage";
import { listModels, testEndpoint } from "@/lib/server/endpoints/probe";
import { openSeat, pinSeat } from "@/lib/server/endpoints/seats";
import { getExperiment, listExperiments } from "@/lib/server/experiments/get";
import { startProtocols } from "@/lib/server/experiments/protocols";
import { getTeamComparisons } from "@/lib/server/experiments/teams";
import { playNextExperiment } from "@/lib/server/experiments/work";
import { newId } from "@/lib/server/ids";
import { getJudgeSettings, requireEndpoint, saveJudge } from "@/lib/server/judge/settings";
import { findScenario } from "@/lib/server/scenarios/find";
import { startEndpoint } from "../support/endpoint";
import { startScriptedAgents } from "../support/scripted-agents";
import { newMember, newOwner, work } from "./workspace";

const [near, far] = [await startEndpoint(), await startEndpoint()];
const NEAR = { name: "Near", baseUrl: near.url, model: "small", apiKey: "sk-near", prices: { input: 1, output: 2 } };
const FAR = { name: "Far", baseUrl: far.url, model: "large", apiKey: "sk-far" };
let owner;
let editor;

beforeAll(async () => {
  const { id } = await db().workspace.create({ data: { id: newId(), name: "First", createdAt: new Date(0) } });
  owner = await newMember(id, "owner");
  editor = await newMember(id, "editor");
});
afterEach(async () => {
  vi.unstubAllEnvs();
  await db().dataset.deleteMany({ where: { workspaceId: owner.workspaceId } });
  await db().endpoint.deleteMany({ where: { workspaceId: owner.workspaceId } });
});
afterAll(async () => {
  near.close();
  far.close();
  await db().workspace.delete({ where: { id: owner.workspaceId } });
});

const open = (seat) => openSeat(owner.workspaceId, seat);

test("an editor seats agents on one saved endpoint while the judge uses another, and sees no key", async () => {
  await addEndpoint(owner, NEAR);
  await addEndpoint(owner, { ...FAR, isJudge: true });
  const [usual, other] = [await pinSeat(editor), await pinSeat(editor, { endpoint: "Near", model: "tiny" })];
  expect(await open(usual)).toEqual({ baseUrl: near.url, model: "small", apiKey: "sk-near" });
  expect(await requireEndpoint()).toEqual({ baseUrl: far.url, model: "large", apiKey: "sk-far" });
  expect(await open(other)).toMatchObject({ baseUrl: near.url, model: "tiny" });
  expect(JSON.stringify([await listEndpoints(editor), usual])).not.toContain("sk-");
  await expect(pinSeat(editor, { endpoint: far.url })).rejects.toThrow("Use one of “Near”, “Far”.");
});

test("only the first owner names an address, and another workspace cannot use it", async () => {
  const { id } = await addEndpoint(owner, NEAR);
  const stranger = await newOwner();
  for (const actor of [editor, stranger, await newMember(owner.workspaceId, "owner")]) {
    await expect(addEndpoint(actor, FAR)).rejects.toThrow("first owner");
    await expect(changeEndpoint(actor, id, { baseUrl: far.url })).rejects.toThrow("first owner");
  }
  await expect(pinSeat(stranger, { endpoint: id })).rejects.toThrow("No model is set up.");
  await expect(addEndpoint(owner, NEAR)).rejects.toThrow("is taken");
});

test("a key stays through other changes, and does not follow its endpoint to a new address", async () => {
  const { id } = await addEndpoint(owner, NEAR);
  await changeEndpoint(owner, id, { name: "Renamed", baseUrl: near.url, apiKey: "" });
  expect(await testEndpoint(owner, id)).toEqual({ works: true, message: "small answered." });
  expect(await changeEndpoint(owner, id, { baseUrl: far.url })).toMatchObject({ hasKey: false, prices: NEAR.prices });
  await testEndpoint(owner, id);
  expect([near.keys.at(-1), far.keys.at(-1)]).toEqual(["Bearer sk-near", "Bearer none"]);
  await changeEndpoint(owner, id, { apiKey: "sk-far" });
  expect(await changeEndpoint(owner, id, { apiKey: null })).toMatchObject({ hasKey: false });
});

test("a job's seat takes a new key, and stops at a new address or a removal", async () => {
  const { id } = await addEndpoint(owner, NEAR);
  const seat = await pinSeat(editor);
  await changeEndpoint(owner, id, { apiKey: "sk-new", model: "newer" });
  expect(await open(seat)).toMatchObject({ apiKey: "sk-new", model: "small" });
  await changeEndpoint(owner, id, { baseUrl: far.url });
  await expect(open(seat)).rejects.toMatchObject({ name: "RunStopped", message: expect.stringMatching(/has changed/) });
  await removeEndpoint(owner, id);
  await expect(open(seat)).rejects.toThrow("The endpoint “Near” has been removed.");
});

test("an own agent is never the judge, nor the default seat", async () => {
  const { id } = await addEndpoint(owner, { name: "Mine", baseUrl: near.url, ownAgent: true });
  await expect(changeEndpoint(owner, id, { isJudge: true })).rejects.toThrow("must be a model");
  await expect(pinSeat(editor)).rejects.toThrow("No model is set up.");
  expect(await pinSeat(editor, { endpoint: id })).toMatchObject({ ownAgent: true, name: "Mine" });
});

test("the judge's routes work on the endpoint that the judge uses", async () => {
  const { id } = await addEndpoint(owner, { ...NEAR, name: "Judge" });
  await saveJudge(owner, { baseUrl: far.url, model: "large", apiKey: "sk-far" });
  await saveJudge(owner, { baseUrl: far.url, model: "larger" });
  expect((await listEndpoints(owner))[1]).toMatchObject({ name: "Judge 2", model: "larger", hasKey: true });
  await changeEndpoint(owner, id, { isJudge: true });
  expect((await getJudgeSettings(editor)).endpoint).toEqual({ baseUrl: near.url, model: "small", hasKey: true });
  await saveJudge(owner, null);
  expect(await listEndpoints(owner)).toMatchObject([{ name: "Judge 2", isJudge: false }]);
});

test("the environment's endpoint is the default and the judge, and cannot be changed", async () => {
  await addEndpoint(owner, { ...NEAR, isJudge: true });
  vi.stubEnv("OPENAI_BASE_URL", far.url);
  vi.stubEnv("OPENAI_API_KEY", "sk-server");
  vi.stubEnv("TURNWISE_MODEL", "large");
  expect((await listEndpoints(editor)).map(({ isJudge }) => isJudge)).toEqual([true, false]);
  expect(await open(await pinSeat(editor))).toEqual({ baseUrl: far.url, model: "large", apiKey: "sk-server" });
  await expect(removeEndpoint(owner, "server")).rejects.toThrow("Change it there.");
});

test("an endpoint's own models are offered if it lists any", async () => {
  near.models = ["b", "a"];
  expect(await listModels(editor, (await addEndpoint(owner, NEAR)).id)).toEqual({ models: ["a", "b"] });
  expect(await listModels(editor, (await addEndpoint(owner, FAR)).id)).toEqual({ models: [] });
});

/** One model's name on two endpoints, of which only the first has a guest who echoes. */
async function startMix() {
  const rate = ({ speaker }) => Number(speaker === "Guest");
  const [weak, sound] = [await startScriptedAgents({ rate }), await startScriptedAgents({ rate: 0 })];
  onTestFinished(weak.close);
  onTestFinished(sound.close);
  const saved = await addEndpoint(owner, { name: "Weak", baseUrl: weak.url, model: "m", apiKey: "sk-weak" });
  await addEndpoint(owner, { name: "Sound", baseUrl: sound.url, model: "m", apiKey: "sk-sound" });
  const scenario = { ...(await findScenario(editor, "hotel-booking")).scenario, turnLimit: 4 };
  const models = [{ endpoint: "Weak" }, { endpoint: "Sound" }];
  const request = experimentRequestSchema.parse({ scenario, protocols: ["baseline"], repeats: 4, models, mix: true });
  return { weak, sound, saved, ...(await startProtocols(editor, request)) };
}

test("a mixed team plays across two endpoints, each with its own key, and the answer counts each team", async () => {
  const { weak, sound, id } = await startMix();
  while (await playNextExperiment());
  await work();
  expect([...new Set(weak.keys), ...new Set(sound.keys)]).toEqual(["Bearer sk-weak", "Bearer sk-sound"]);
  expect(await listExperiments(editor)).toContainEqual(expect.objectContaining({ id, isMixedTeam: true }));
  const [{ measures }] = await getTeamComparisons(editor, id, "echoing");
  expect(measures).toMatchObject([
    {
      seeds: 4,
      mixed: { team: "m@Weak+m@Sound (rotating)", hits: 2 },
      singles: [
        { team: "m@Sound", hits: 0 },
        { team: "m@Weak", hits: 4 },
      ],
    },
  ]);
});

test("removing an endpoint under a running experiment stops it, and says why", async () => {
  const { weak, saved, id } = await startMix();
  const { answer } = weak;
  weak.answer = async (request, count) => {
    if (count === 1) await removeEndpoint(owner, saved.id);
    return answer(request);
  };
  while (await playNextExperiment());
  expect(await getExperiment(editor, id)).toMatchObject({
    state: "broken",
    why: expect.stringContaining("The endpoint “Weak” has been removed."),
  });
});
