import { inflateRawSync } from "node:zlib";
import { afterEach, expect, test, vi } from "vitest";
import { createDataset } from "@/lib/server/datasets/create";
import { editDataset } from "@/lib/server/datasets/edit";
import { db } from "@/lib/server/db/client";
import { listImports } from "@/lib/server/imports/list";
import { previewUpload } from "@/lib/server/imports/preview";
import { importNextFile } from "@/lib/server/imports/process";
import { uploadFile } from "@/lib/server/imports/upload";
import { appendTurns } from "@/lib/server/live/append";
import { jsonl } from "../support/conversations";
import { everyRow } from "../support/sql";
import { newFeed } from "./otlp-support";
import { exported, newOwner } from "./workspace";

afterEach(() => vi.unstubAllEnvs());

const PRIVATE = /private\.example|555-2671|4111 1111|sk-a1B2/;
const SAID = "I am on 415-555-2671, and my card is 4111 1111 1111 1111.";
const TABLES = [
  "Dataset",
  "Import",
  "ImportProblem",
  "Conversation",
  "Turn",
  "Trace",
  "TraceItem",
  "TracedConversation",
];
const stored = () => everyRow(process.env.DATABASE_URL, TABLES);

const chat = (who) => ({
  id: `${who}@private.example`,
  metadata: { contact: { email: `${who}@private.example` } },
  agents: [{ name: "desk", instructions: "Use sk-a1B2c3D4e5F6g7H8i9J0k1L2." }],
  turns: [
    { speaker: `${who}@private.example`, content: SAID },
    { speaker: "desk", content: "That is $1,250.00, due on 2031-01-05." },
  ],
});

function file(options = {}) {
  async function* bytes() {
    yield Buffer.from(`${jsonl([chat("ann"), chat("bob")])}\n{"to": ann@private.example}\n`);
  }
  return { filename: "ann@private.example.jsonl", bytes: bytes(), mask: true, ...options };
}

test("a masked import stores no value, waits for a worker that has the key, and keeps people apart", async () => {
  const owner = await newOwner();
  const { id } = await createDataset(owner, { name: "Logs" });
  const preview = await previewUpload(owner, file());
  expect(preview.speakers).toHaveLength(3);
  expect(JSON.stringify(preview)).not.toMatch(PRIVATE);
  await expect(uploadFile(owner, id, file({ mapping: { speakers: ["ann@private.example"] } }))).rejects.toThrow(
    "would be stored",
  );

  const { id: importId } = await uploadFile(owner, id, file({ tags: { by: "cy@private.example" } }));
  const chunks = () => db().importChunk.findMany({ where: { importId } });
  const [{ data }] = await chunks();
  expect(Buffer.from(data).toString("latin1")).not.toMatch(PRIVATE);
  const inflated = await Promise.resolve(data)
    .then(inflateRawSync)
    .catch(() => "");
  expect(String(inflated)).not.toMatch(PRIVATE);

  vi.stubEnv("TURNWISE_SECRET_KEY", "x".repeat(32));
  await importNextFile();
  const waiting = await db().import.update({ where: { id: importId }, data: { leaseId: null, leaseUntil: null } });
  expect(waiting).toMatchObject({ attempts: 0, obstacle: expect.stringContaining("TURNWISE_SECRET_KEY") });
  vi.unstubAllEnvs();
  await importNextFile();

  expect(await chunks()).toEqual([]);
  expect(await stored()).not.toMatch(PRIVATE);
  const [summary] = (await listImports(db(), [id])).get(id);
  expect(summary).toMatchObject({ state: "done", added: 2, skipped: 1, kept: false, masked: true });
  expect(summary.remarks[0].message).toBe("Masked 8 emails, 2 phone numbers, 2 card numbers and 2 API keys.");
  const [ann, bob] = await exported(owner, id);
  expect(ann.turns[0].speaker).not.toBe(bob.turns[0].speaker);
  expect(ann.agents.map(({ name }) => name)).toContain(ann.turns[0].speaker);
  expect(ann.turns[1].content).toBe(chat("ann").turns[1].content);

  await uploadFile(owner, id, file({ tags: { by: "cy@private.example" } }));
  await importNextFile();
  expect((await listImports(db(), [id])).get(id)[1]).toMatchObject({ added: 0, duplicates: 2 });
});

test("a dataset's setting masks files, live turns and traces", async () => {
  const { owner, id, sendRequest, wait } = await newFeed();
  await editDataset(owner, id, { mask: true });
  await uploadFile(owner, id, file({ mask: false }));
  await importNextFile();
  const send = (who, content) =>
    appendTurns(owner, id, { conversation: `${who}@private.example`, turns: [{ speaker: "guest", content }] });
  const [first, other, second] = [await send("cy", SAID), await send("di", SAID), await send("cy", "Thanks.")];
  expect(second).toMatchObject({ id: first.id, turns: 2 });
  expect(other.id).not.toBe(first.id);

  const messages = (role, content) => JSON.stringify([{ role, parts: [{ type: "text", content }] }]);
  const attributes = Object.entries({
    "gen_ai.operation.name": "chat",
    "gen_ai.conversation.id": "ed@private.example",
    "gen_ai.input.messages": messages("user", SAID),
    "gen_ai.output.messages": messages("assistant", "Traced for\ned@private.example"),
  }).map(([key, stringValue]) => ({ key, value: { stringValue } }));
  const times = { startTimeUnixNano: "1900000000000000000", endTimeUnixNano: "1900000001000000000" };
  const span = { traceId: "ab".repeat(16), spanId: "cd".repeat(8), name: "chat", attributes, ...times };
  await sendRequest({ resourceSpans: [{ scopeSpans: [{ spans: [span] }] }] });
  expect(await stored()).not.toMatch(PRIVATE);
  await wait(600);
  expect(await stored()).not.toMatch(PRIVATE);
  const all = await exported(owner, id);
  expect(all).toHaveLength(5);
  expect(JSON.stringify(all)).toMatch(/Traced for\\n\[email [a-z]{13}\]/);
});
