import { afterAll, afterEach, beforeAll, expect, test, vi } from "vitest";
import { db } from "@/lib/server/db/client";
import { listEndpoints } from "@/lib/server/endpoints/list";
import { addEndpoint, changeEndpoint, removeEndpoint } from "@/lib/server/endpoints/manage";
import { listModels, testEndpoint } from "@/lib/server/endpoints/probe";
import { openSeat, pinSeat } from "@/lib/server/endpoints/seats";
import { newId } from "@/lib/server/ids";
import { getJudgeSettings, requireEndpoint, saveJudge } from "@/lib/server/judge/settings";
import { startEndpoint } from "../support/endpoint";
import { newMember, newOwner } from "./workspace";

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
  expect([usual.prices, other.prices]).toEqual([NEAR.prices, undefined]);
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
