import { beforeEach, expect, test } from "vitest";
import { conversationQuerySchema } from "@/lib/api/routes/conversations";
import { datasetOverview } from "@/lib/server/analytics/overview/get";
import { listConversations } from "@/lib/server/conversations/list";
import { getDataset } from "@/lib/server/datasets/get";
import { importNextFile } from "@/lib/server/imports/process";
import { classifyNextBatch } from "@/lib/server/runs/classify";
import { cleanBooking, echoingBooking, many } from "../support/conversations";
import { datasetFlagged, newOwner, upload, work } from "./workspace";

let owner;
let id;

beforeEach(async () => {
  owner = await newOwner();
  const withTool = cleanBooking("tool");
  withTool.turns = [...withTool.turns, { speaker: "hotel", content: "book()", kind: "tool_call" }];
  const blank = { id: "blank", turns: [{ speaker: "a", content: "" }] };
  id = await datasetFlagged(owner, [
    ...many(26, cleanBooking, "clean", { variant: "b", completed: true }),
    ...many(4, echoingBooking, "echo", { variant: "a" }),
    withTool,
    blank,
  ]);
});

test("rates and drift count only what was classified", async () => {
  const overview = await datasetOverview(owner, await getDataset(owner, id));
  expect(overview.classified).toBe(31);
  expect(overview.labels[0]).toMatchObject({ label: "echoing", flagged: 4 });
  expect(new Set(overview.labels[0].examples.map((example) => example.conversationId)).size).toBe(3);
  expect(overview.drift[4]).toMatchObject({ turn: 5, running: 31, scored: 31, flagged: { echoing: 4 } });
  expect(overview.drift[6]).toEqual({ turn: 7, running: 1, scored: 0, flagged: {} });
  expect(overview.facets.metadata).toContainEqual({ key: "variant", values: ["a", "b"] });
});

test.each([
  [{}, 32],
  [{ label: "echoing" }, 4],
  [{ label: "echoing", agent: "guest" }, 4],
  [{ label: "echoing", model: "m2" }, 0],
  [{ model: "m2" }, 31],
  [{ turn: "5" }, 4],
  [{ show: "clean" }, 27],
  [{ show: "unclassified" }, 1],
  [{ "meta.completed": "true", "meta.variant": "b" }, 26],
  [{ "meta.variant": "' OR 1=1 --" }, 0],
])("the filter %j matches %i", async (parameters, total) => {
  expect((await listConversations(owner, id, conversationQuerySchema.parse(parameters))).total).toBe(total);
});

test("sorting and paging cover every conversation once", async () => {
  const page = async (number) =>
    (await listConversations(owner, id, conversationQuerySchema.parse({ sort: "turns", order: "desc", page: number })))
      .rows;
  const ids = [...(await page("1")), ...(await page("2"))].map((row) => row.externalId);
  expect([ids[0], ids.at(-1), new Set(ids).size]).toEqual(["tool", "blank", 32]);
});

test("another workspace's owner sees none of it", async () => {
  const stranger = await newOwner();
  await expect(getDataset(stranger, id)).rejects.toMatchObject({ code: "not_found" });
  expect((await datasetOverview(stranger, await getDataset(owner, id))).classified).toBe(0);
});

test("while a dataset grows its rates are current, its last drift is shown, and the final one as soon as it is at rest", async () => {
  const growing = await datasetFlagged(owner, many(3, echoingBooking));
  const overview = async () => datasetOverview(owner, await getDataset(owner, growing));
  const scored = async () => (await overview()).drift[0].scored;
  expect(await scored()).toBe(3);
  await upload(owner, growing, many(20, cleanBooking, "more"));
  await importNextFile();
  await classifyNextBatch();
  const { classified, drift } = await overview();
  expect([classified, drift[0].scored]).toEqual([19, 3]);
  await expect.poll(scored, { timeout: 30_000 }).toBe(19);
  await work();
  expect(await scored()).toBe(23);
});
