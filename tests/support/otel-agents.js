// Two agents' spans, sent by the OpenTelemetry SDK to wherever the environment says. The argument is `proto` or `http` (JSON).
import { DiagConsoleLogger, DiagLogLevel, diag, ROOT_CONTEXT, trace } from "@opentelemetry/api";
import { LoggerProvider, SimpleLogRecordProcessor } from "@opentelemetry/sdk-logs";
import { BasicTracerProvider, SimpleSpanProcessor } from "@opentelemetry/sdk-trace-base";

const { OTLPTraceExporter } = await import(`@opentelemetry/exporter-trace-otlp-${process.argv[2]}`);
const { OTLPLogExporter } = await import(`@opentelemetry/exporter-logs-otlp-${process.argv[2]}`);
diag.setLogger(new DiagConsoleLogger(), DiagLogLevel.WARN);
// Each span goes in a request of its own, and before its parent.
const traces = new BasicTracerProvider({ spanProcessors: [new SimpleSpanProcessor(new OTLPTraceExporter())] });
const logs = new LoggerProvider({ processors: [new SimpleLogRecordProcessor({ exporter: new OTLPLogExporter() })] });
const tracer = traces.getTracer("test");

const said = (role, content) => [{ role, parts: [{ type: "text", content }] }];
const hasContent = !process.argv.includes("--no-content");
const start = Date.now() - 60_000;

/** Each call is a trace of its own, and only the parent span knows the agent and the conversation. */
function call(second, agent, heard, reply, { asLog = false } = {}) {
  const startTime = start + 1000 * second;
  const parent = tracer.startSpan(`invoke_agent ${agent}`, {
    startTime,
    attributes: { "gen_ai.operation.name": "invoke_agent", "gen_ai.agent.name": agent, "gen_ai.conversation.id": "c1" },
  });
  const attributes = { "gen_ai.operation.name": "chat", "gen_ai.request.model": "scripted" };
  const chat = tracer.startSpan("chat", { startTime, attributes }, trace.setSpan(ROOT_CONTEXT, parent));
  const content = hasContent
    ? { "gen_ai.input.messages": heard, "gen_ai.output.messages": said("assistant", reply) }
    : {};
  if (asLog && hasContent) {
    const context = trace.setSpan(ROOT_CONTEXT, chat);
    logs
      .getLogger("test")
      .emit({ eventName: "gen_ai.client.inference.operation.details", attributes: content, context });
  } else for (const [name, value] of Object.entries(content)) chat.setAttribute(name, JSON.stringify(value));
  chat.end(startTime + 500);
  parent.end(startTime + 600);
}

const [task, proposal, doubt] = ["Plan an afternoon in Tromsø.", "I propose a walk.", "It may rain."];
call(0, "planner", said("user", task), proposal);
call(1, "critic", said("user", proposal), doubt, { asLog: true });
call(2, "planner", [...said("user", task), ...said("assistant", proposal), ...said("user", doubt)], "Then the museum.");
await Promise.all([traces.shutdown(), logs.shutdown()]);
