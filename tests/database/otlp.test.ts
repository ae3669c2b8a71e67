import { gzipSync } from "node:zlib";
import { range } from "d3-array";
import { randomLcg } from "d3-random";
import { describe, expect, it, onTestFinished, vi } from "vitest";
import { messageType } from "@/lib/otlp/schema";
import { getDataset } from "@/lib/server/datasets/get";
import { db, disconnect } from "@/lib/server/db/client";
import { undoImport } from "@/lib/server/imports/undo";
import { appendTurns } from "@/lib/server/live/append";
import { liveImportId } from "@/lib/server/query/live-import";
import { issueToken } from "@/lib/server/tokens/issue";
import { TraceLoader } from "@/lib/server/traces/load";
import { getTraceStatus } from "@/lib/server/traces/status";
import { chat, linesOf, reply, span, user } from "../unit/trace-support";
import { imported, isLog, newFeed, requestOf, sendBadly } from "./otlp-support";

const DAY = 86_400;
const agent = (name, more = {}) => ({ "gen_ai.operation.name": "invoke_agent", "gen_ai.agent.name": name, ...more });
const named = (id) => ({ "gen_ai.conversation.id": id });
const greeting = chat([user("Hi")], "Hello");
const said = async (feed) => Object.fromEntries((await feed.conversations()).map((each) => [each.id, linesOf(each)]));
const rowsOf = (feed) => db().conversation.findMany({ where: { datasetId: feed.id }, orderBy: { position: "asc" } });
const statusOf = (feed) => getTraceStatus(feed.owner, feed.id);

/** A trace for each exchange. Only its root names the conversation, and only the span below that names the agent. */
function exchanges(id, length, style = "attributes") {
  const history = [];
  return range(length).map((step) => {
    const trace = { trace_id: `${id}-${step}` };
    const base = 1_800_000_000_000 + 100 * step;
    const at = (place, parent, attributes, more) =>
      span(base + place, parent === null ? null : base + parent, attributes, { ...trace, ...more });
    const items = [
      at(0, null, named(id)),
      at(1, 0, agent(step % 3 === 2 ? "billing" : "desk")),
      at(2, 0, { "http.route": "/" }),
    ];
    history.push(user(step % 4 === 1 ? "Yes" : `Question ${step}`));
    if (style === "tools") {
      const call = { id: `call${step}`, type: "function", function: { name: "look", arguments: "{}" } };
      const asking = { role: "assistant", content: "", tool_calls: [call] };
      const tool = {
        "gen_ai.operation.name": "execute_tool",
        "gen_ai.tool.name": "look",
        "gen_ai.tool.call.id": call.id,
      };
      items.push(
        at(10, 1, chat(history, [asking])),
        at(20, 1, { ...tool, "gen_ai.tool.call.result": `Found ${step}` }),
      );
      history.push(asking, { role: "tool", tool_call_id: call.id, content: `Found ${step}` });
    }
    const answer = `Answer ${step}`;
    if (style === "logs") {
      const log = (eventName, body, place) => ({
        ...trace,
        span_id: `s${base + 30}`,
        timestamp: base + 30 + place,
        eventName,
        body,
      });
      items.push(
        at(30, 1, { "gen_ai.operation.name": "chat" }),
        log("gen_ai.choice", { message: { content: answer } }, 50),
      );
      items.push(...history.map(({ role, content }, place) => log(`gen_ai.${role}.message`, { content }, place)));
    } else if (style === "openinference") {
      const sent = history.flatMap((message, place) =>
        Object.entries(message).map(([key, value]) => [`llm.input_messages.${place}.message.${key}`, value]),
      );
      const received = {
        "llm.output_messages.0.message.role": "assistant",
        "llm.output_messages.0.message.content": answer,
      };
      items.push(at(30, 1, { "openinference.span.kind": "LLM", ...Object.fromEntries(sent), ...received }));
    } else items.push(at(30, 1, chat(style === "forgetful" ? history.slice(-1) : history, answer)));
    history.push(reply(answer));
    return items.toReversed();
  });
}

describe("traces sent in any order", () => {
  it.each([1, 2, 3])("give what importing them as a file gives (seed %i)", async (seed) => {
    const session = (trace_id, base, ...threads) => [
      span(base, null, { "session.id": "visit" }, { trace_id }),
      ...threads.map((id, place) =>
        span(base + 1 + place, base, chat([user(`Ask ${base}`)], `From ${id}`, named(id)), { trace_id }),
      ),
    ];
    const items = [
      ...exchanges("long", 12),
      ...exchanges("tools", 3, "tools"),
      ...exchanges("logs", 3, "logs"),
      ...exchanges("flat", 2, "openinference"),
      ...exchanges("short", 3, "forgetful"),
      session("shared", 10, "left", "right"),
      session("alone", 20, "left"),
    ].flat();
    const random = randomLcg(seed);
    const batches = [];
    for (const item of items) {
      const last = batches.at(-1);
      if (last && isLog(last[0]) === isLog(item) && random() < 0.5) last.push(item);
      else batches.push([item]);
    }
    const requests = batches.map((batch) => requestOf(batch));
    const feed = await newFeed();
    await sendBadly(feed, requests, seed);
    const expected = await imported(requests);
    expect(expected.map(({ id }) => id)).toEqual(["flat", "left", "logs", "long", "right", "short", "tools"]);
    expect(await feed.conversations()).toEqual(expected);
    const turns = expected.flatMap((each) => each.turns).length;
    expect(await getDataset(feed.owner, feed.id)).toMatchObject({ conversations: 7, turns, status: "classifying" });
  });
});

it("stores each turn once while several exporters and workers run at the same time", async () => {
  const feed = await newFeed();
  const traces = range(6).flatMap((number) => exchanges(`c${number}`, 3));
  const senders = [traces, traces.toReversed()].map(async (own) => {
    for (const items of own) await feed.send(...items);
  });
  const workers = range(2).map(async () => {
    for (const _ of range(8)) await feed.wait(1);
  });
  await Promise.all([...senders, ...workers]);
  await feed.wait(60);
  expect(await feed.conversations()).toEqual(await imported([requestOf(traces.flat())]));
});

describe("settling", () => {
  it("waits for a parent, and the dataset is not ready meanwhile", async () => {
    const feed = await newFeed();
    await feed.send(span(2, 1, greeting));
    await feed.wait(20);
    expect(await said(feed)).toEqual({});
    expect((await getDataset(feed.owner, feed.id)).status).toBe("importing");
    expect((await statusOf(feed)).whyNoTurns.reason).toBe("waiting-for-parent");
    await feed.send(span(1, null, agent("desk", named("c"))));
    await feed.wait(1);
    expect(await said(feed)).toEqual({ c: ["user: Hi", "desk: Hello"] });
    expect(await statusOf(feed)).toMatchObject({ spans: 2, modelCalls: 1, whyNoTurns: null });
  });

  it("does not wait for the parent of a call that names its agent and conversation", async () => {
    const feed = await newFeed();
    await feed.send(span(2, 1, { ...greeting, "gen_ai.agent.name": "desk", ...named("c") }));
    await feed.wait(1);
    expect(await said(feed)).toEqual({ c: ["user: Hi", "desk: Hello"] });
  });

  it("does not wait for a parent in another process", async () => {
    const feed = await newFeed();
    await feed.send(span(2, 1, greeting, { flags: 0x301 }));
    await feed.wait(1);
    expect(await said(feed)).toEqual({ t: ["user: Hi", "assistant: Hello"] });
  });

  it("says when no span is about a model, keeps little of those, and says when content is missing", async () => {
    const feed = await newFeed();
    expect(await statusOf(feed)).toBeNull();
    await feed.send(span(1, null, { "db.statement": "SELECT secret" }, { trace_id: "web" }));
    expect((await statusOf(feed)).whyNoTurns.reason).toBe("no-model-spans");
    expect((await getDataset(feed.owner, feed.id)).status).toBe("empty");
    expect((await db().traceItem.findFirst({ where: { datasetId: feed.id } })).data).not.toContain("secret");
    await feed.send(span(1, null, { "gen_ai.operation.name": "chat" }));
    await feed.wait(3700);
    expect((await statusOf(feed)).whyNoTurns.reason).toBe("no-content");
    expect(await db().trace.count({ where: { datasetId: feed.id } })).toBe(1);
  });
});

describe("a conversation with a verdict", () => {
  async function judge(feed) {
    const { id: conversationId } = (await rowsOf(feed)).at(-1);
    await db().verdict.create({
      data: { conversationId, turnIndex: 1, label: "echoing", userId: feed.owner.userId, value: "yes" },
    });
    return () => db().verdict.count({ where: { conversationId } });
  }

  it("keeps its turns when a late parent renames it, and goes on", async () => {
    const feed = await newFeed();
    const [first, second] = exchanges("c", 2);
    await feed.send(first[0]);
    await feed.wait(60);
    const verdicts = await judge(feed);
    await feed.send(...first, ...second);
    await feed.wait(1);
    expect(await said(feed)).toEqual({ c: ["user: Question 0", "assistant: Answer 0", "user: Yes", "desk: Answer 1"] });
    expect(await verdicts()).toBe(1);
    expect((await statusOf(feed)).outdated).toBe(1);
  });

  it("does not have its turns repeated in the conversation that it turns out to belong to", async () => {
    const feed = await newFeed();
    const [first, second, third] = exchanges("c", 3, "forgetful");
    await feed.send(...first);
    await feed.wait(1);
    await feed.send(second[0]);
    await feed.wait(60);
    const verdicts = await judge(feed);
    await feed.send(...second, ...third);
    await feed.wait(1);
    expect(await said(feed)).toEqual({
      c: ["user: Question 0", "desk: Answer 0", "user: Question 2", "billing: Answer 2"],
      "c-1": ["user: Yes", "assistant: Answer 1"],
    });
    expect(await verdicts()).toBe(1);
  });
});

it("does not rebuild a conversation that an audit could have drawn", async () => {
  const feed = await newFeed();
  await feed.send(span(2, 1, greeting));
  await feed.wait(60);
  const [{ id, position }] = await rowsOf(feed);
  const sources = { create: { runId: (await getDataset(feed.owner, feed.id)).run.id, lastPosition: position } };
  const { workspaceId } = feed.owner;
  await db().audit.create({ data: { id, workspaceId, groupBy: "", seed: 1, hidePrompts: false, strata: [], sources } });
  await feed.send(span(1, null, agent("desk", named("c"))));
  await feed.wait(1);
  expect(await rowsOf(feed)).toMatchObject([{ id, externalId: "c", turnCount: 2 }]);
});

describe("a long conversation", () => {
  it("is extended in place from a bounded number of traces, also after its spans are deleted", async () => {
    const feed = await newFeed();
    const traces = exchanges("c", 22, "tools");
    const load = vi.spyOn(TraceLoader.prototype, "load");
    onTestFinished(() => load.mockRestore());
    let first;
    for (const items of traces.slice(0, 20)) {
      await feed.send(...items);
      await feed.wait(1);
      first ??= (await rowsOf(feed))[0].id;
    }
    expect(Math.max(...load.mock.calls.map(([wanted]) => wanted.length))).toBe(9);
    await feed.wait(DAY + 60);
    expect(await db().traceItem.count({ where: { datasetId: feed.id } })).toBe(0);
    await feed.send(...traces[3], ...traces[20], ...traces[21]);
    await feed.wait(1);
    expect(await feed.conversations()).toEqual(await imported([requestOf(traces.flat())]));
    expect((await rowsOf(feed)).map(({ id }) => id)).toEqual([first]);
  });

  it("keeps turns that came another way, and takes its spans with it when undone", async () => {
    const feed = await newFeed();
    await appendTurns(feed.owner, feed.id, { conversation: "c", turns: [{ speaker: "note", content: "Escalated" }] });
    await feed.send(...exchanges("c", 1)[0]);
    await feed.wait(1);
    expect(await said(feed)).toEqual({ c: ["note: Escalated", "user: Question 0", "desk: Answer 0"] });
    await undoImport(feed.owner, feed.id, liveImportId(feed.id), {});
    expect(await db().traceItem.count({ where: { datasetId: feed.id } })).toBe(0);
  });
});

describe("the protocol", () => {
  const PROTOBUF = { "content-type": "application/x-protobuf" };
  const decoded = async (name, response) =>
    messageType(name).toObject(messageType(name).decode(new Uint8Array(await response.arrayBuffer())), {
      longs: Number,
    });

  it("takes gzipped protobuf, and rejects only the spans that have no ids", async () => {
    const feed = await newFeed();
    const attributes = Object.entries(chat([user("Hi\0")], "Hello")).map(([key, stringValue]) => ({
      key,
      value: { stringValue },
    }));
    const good = { traceId: Buffer.alloc(16, 0xab), spanId: Buffer.alloc(8, 1), attributes };
    const body = messageType("TracesRequest")
      .encode(requestOf([good, { ...good, traceId: Buffer.alloc(16) }]))
      .finish();
    const response = await feed.post("traces", gzipSync(body), { ...PROTOBUF, "content-encoding": "gzip" });
    expect([response.status, response.headers.get("content-type")]).toEqual([200, "application/x-protobuf"]);
    expect((await decoded("Response", response)).partialSuccess).toMatchObject({ rejected: 1 });
    await feed.wait(1);
    expect(await said(feed)).toEqual({ ["ab".repeat(16)]: ["user: Hi\uFFFD", "assistant: Hello"] });
    const asJson = await feed.post("traces", JSON.stringify(requestOf([{ name: "lost" }])));
    expect((await asJson.json()).partialSuccess.rejectedSpans).toBe("1");
  });

  it("refuses what would fail again with a status that is not retried", async () => {
    const feed = await newFeed();
    const member = { authorization: `Bearer ${(await issueToken(feed.owner, "Test")).token}` };
    const gzip = { "content-encoding": "gzip" };
    for (const [status, message, body, headers] of [
      [400, /not valid JSON/, "{"],
      [400, /resourceSpans\[0\]\.scopeSpans must be a list/, '{"resourceSpans":[{"scopeSpans":3}]}'],
      [400, /holds resourceLogs/, '{"resourceLogs":[]}'],
      [400, /levels deep/, "[".repeat(5000)],
      [400, /cannot be inflated/, "{}", gzip],
      [400, /X-Turnwise-Dataset/, "{}", member],
      [401, /valid token/, "{}", { authorization: "Bearer wrong" }],
      [403, /another dataset/, "{}", { "x-turnwise-dataset": "other" }],
      [404, /no such dataset/, "{}", { ...member, "x-turnwise-dataset": "other" }],
      [413, /over the limit/, gzipSync(Buffer.alloc(21 << 20)), gzip],
      [415, /Content-Type/, "{}", { "content-type": "text/plain" }],
      [415, /Content-Encoding/, "{}", { "content-encoding": "zstd" }],
    ]) {
      const response = await feed.post("traces", body, headers);
      expect([response.status, (await response.json()).message]).toEqual([status, expect.stringMatching(message)]);
    }
    const broken = await feed.post("traces", Buffer.from([10, 200]), PROTOBUF);
    expect([broken.status, (await decoded("Status", broken)).code]).toEqual([400, 3]);
    for (const signal of ["traces", "logs", "metrics"])
      expect((await feed.post(signal, "", PROTOBUF)).status).toBe(200);
  });

  it("asks for a retry when traces have piled up, or the database is away", async () => {
    const feed = await newFeed();
    const retry = async () => {
      const response = await feed.post("traces", JSON.stringify(requestOf([span(1, null, greeting)])));
      return [response.status, response.headers.get("retry-after")];
    };
    expect(await retry()).toEqual([200, null]);
    await db().trace.updateMany({ where: { datasetId: feed.id }, data: { bytes: 300 << 20, dueAt: new Date(0) } });
    expect(await retry()).toEqual([429, "5"]);
    await disconnect();
    vi.stubEnv("DATABASE_URL", `postgresql://nobody@localhost/none?host=${import.meta.dirname}`);
    const away = await retry();
    vi.unstubAllEnvs();
    await disconnect();
    expect(away).toEqual([503, "2"]);
  });
});
