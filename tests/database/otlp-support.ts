import { shuffler } from "d3-array";
import { randomLcg } from "d3-random";
import { answerOtlp } from "@/app/_http/otlp";
import { readConversations } from "@/lib/import/conversations/read";
import { loadConversations } from "@/lib/server/conversations/load";
import { createDataset } from "@/lib/server/datasets/create";
import { db } from "@/lib/server/db/client";
import { issueIngestToken } from "@/lib/server/ingest-tokens/manage";
import { readNextTraces } from "@/lib/server/traces/read";
import { newOwner } from "./workspace";

export const isLog = (item) => "body" in item;

export function requestOf(items, service = "shop") {
  const resource = { attributes: [{ key: "service.name", value: { stringValue: service } }] };
  return isLog(items[0])
    ? { resourceLogs: [{ resource, scopeLogs: [{ logRecords: items }] }] }
    : { resourceSpans: [{ resource, scopeSpans: [{ spans: items }] }] };
}

/** A dataset, and an exporter's way into it. */
export async function newFeed() {
  const owner = await newOwner();
  const { id } = await createDataset(owner, { name: "Live" });
  const { token } = await issueIngestToken(owner, id, "Test");
  const post = (signal, body, headers = {}) =>
    answerOtlp(
      new Request(`http://localhost/v1/${signal}`, {
        method: "POST",
        headers: { authorization: `Bearer ${token}`, "content-type": "application/json", ...headers },
        body,
      }),
      signal,
    );
  const sendRequest = async (request) => {
    const response = await post(request.resourceLogs ? "logs" : "traces", JSON.stringify(request));
    const answer = await response.text();
    if (answer !== "{}") throw new Error(`${response.status} ${answer}`);
  };
  return {
    owner,
    id,
    post,
    sendRequest,
    async send(...items) {
      for (const some of [items.filter(isLog), items.filter((item) => !isLog(item))])
        if (some.length > 0) await sendRequest(requestOf(some));
    },
    /** Moves what has arrived into the past, and does what a worker then would. */
    async wait(seconds) {
      const shift = db().$executeRaw`
        UPDATE "Trace" SET "arrivedAt" = "arrivedAt" - span, "waitingSince" = "waitingSince" - span,
          "dueAt" = "dueAt" - span, "lookedAt" = "lookedAt" - span
        FROM (SELECT ${seconds}::int * interval '1 second' AS span) passed WHERE "datasetId" = ${id}`;
      await db().$transaction([db().$executeRaw`SELECT FROM "TraceFeed" WHERE id = ${id} FOR UPDATE`, shift]);
      while (await readNextTraces());
    },
    async conversations() {
      const rows = await db().conversation.findMany({ where: { datasetId: id }, select: { id: true } });
      return comparable([...(await loadConversations(rows.map((row) => row.id))).values()]);
    },
  };
}

/** Live conversations, and their agents, are listed as they appear. */
function comparable(conversations) {
  const by = (key) => (a, b) => a[key].localeCompare(b[key]);
  return conversations
    .map(({ id, metadata, agents, turns }) => ({ id, metadata, agents: agents.toSorted(by("name")), turns }))
    .sort(by("id"));
}

export async function imported(requests) {
  async function* bytes() {
    yield Buffer.from(requests.map((request) => JSON.stringify(request)).join("\n"));
  }
  const conversations = [];
  for await (const event of readConversations(bytes(), { filename: "traces.jsonl" }))
    if (event.type === "conversation") conversations.push(event.conversation);
  return comparable(conversations);
}

/** Sends requests shuffled or in order, some of them twice, with short and long pauses in which the worker runs. */
export async function sendBadly(feed, requests, seed) {
  const random = randomLcg(seed);
  const all = [...requests, ...requests.filter(() => random() < 0.2)];
  for (const request of seed % 3 === 0 ? all : shuffler(random)(all)) {
    await feed.sendRequest(request);
    if (random() < 0.3) await feed.wait(random() < 0.5 ? 1 : 60);
  }
  await feed.wait(600);
}
