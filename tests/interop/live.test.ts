import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, expect, inject, test } from "vitest";
import { OTEL_SETTINGS, otelLines } from "@/lib/connect-lines";
import { afterPasting, newConnection } from "../support/connect";

const PYTHON = process.env.INTEROP_PYTHON;
const folder = mkdtempSync(join(tmpdir(), "turnwise-interop-"));
const env = { HOME: folder, PYTHONUTF8: "1", PYTHONPATH: import.meta.dirname };
const model = spawn(PYTHON, ["-m", "serve_model"], { env, stdio: ["ignore", "pipe", "ignore"] });
const port = Number(await once(model.stdout, "data"));
afterAll(() => {
  model.kill();
  rmSync(folder, { recursive: true });
});

async function run(script, instrumentors, settings = OTEL_SETTINGS) {
  const connection = await newConnection(inject("site"));
  const { stderr } = await afterPasting(
    `${otelLines(connection.destination)}\n${settings}`,
    [PYTHON, "-m", "offline", "traced", script, ...instrumentors],
    { cwd: folder, env: { ...env, OPENAI_BASE_URL: `http://127.0.0.1:${port}/v1`, OPENAI_API_KEY: "unused" } },
  );
  expect(stderr).not.toMatch(/Failed to export|Header format invalid/);
  return connection;
}

const CHAT = [
  "user: Plan an afternoon in Tromsø.",
  "planner: It is sunny, so I propose a walk.",
  "critic: Agreed, but bring a coat.",
];
const OPENAI = "opentelemetry.instrumentation.genai.openai:OpenAIInstrumentor";
const LANGCHAIN = "opentelemetry.instrumentation.genai.langchain:LangChainInstrumentor";
const WAIT = { timeout: 30_000, interval: 250 };

test.for([
  ["the SDK alone", "sdk_only", []],
  ["LangGraph with OpenInference", "chat_langgraph", ["openinference.instrumentation.langchain:LangChainInstrumentor"]],
  ["LangGraph with GenAI spans", "chat_langgraph", [LANGCHAIN]],
  [
    "OpenAI Agents with OpenInference",
    "chat_openai_agents",
    ["openinference.instrumentation.openai_agents:OpenAIAgentsInstrumentor"],
  ],
  ["AutoGen with GenAI spans", "chat_autogen", [OPENAI]],
])("%s gives each message once, in order, under its agent", async ([, script, instrumentors]) => {
  const { messages } = await run(script, instrumentors);
  await expect.poll(messages, WAIT).toEqual([CHAT]);
});

test("content that an instrumentation sends as log records gives the same messages", async () => {
  const { messages } = await run("chat_autogen", [OPENAI], OTEL_SETTINGS.replace("SPAN_ONLY", "EVENT_ONLY"));
  await expect.poll(messages, WAIT).toEqual([CHAT]);
});

test("without content capture there are no turns, and the dataset says why", async () => {
  const { messages, status } = await run("chat_autogen", [OPENAI], OTEL_SETTINGS.replace(/.*CAPTURE.*/, ""));
  await expect.poll(status, WAIT).toMatchObject({ whyNoTurns: { reason: "no-content" } });
  expect(await messages()).toEqual([]);
});
