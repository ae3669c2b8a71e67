import type { Format } from "../drafts/format";
import { asName } from "../records/fields";
import { isObject, type JsonObject } from "../records/json";
import { asObject, asObjects } from "../records/loose-json";
import { labelsOf } from "../traces/labels";
import { graphAgent, type Span, toTime } from "../traces/span";
import { eachBy, TraceLog } from "../traces/trace-log";

export const langSmith: Format = {
  name: "LangSmith",
  recognises: (value) => isObject(value) && runsIn(value).length > 0,
  spansFiles: true,
  open: () =>
    new TraceLog({
      split: (record) => runsIn(record).map((raw) => ({ key: asName(raw.id), raw })),
      toSpans: eachBy(toSpan),
    }),
};

function runsIn(record: JsonObject, parent?: JsonObject): JsonObject[] {
  if (!("id" in record && ("run_type" in record || "dotted_order" in record))) {
    return [record.post, record.patch, record.runs].flatMap(asObjects).flatMap((run) => runsIn(run));
  }
  const run = parent ? { parent_run_id: parent.id, trace_id: parent.trace_id ?? parent.id, ...record } : record;
  return [run, ...asObjects(record.child_runs).flatMap((child) => runsIn(child, run))];
}

function toSpan(run: JsonObject): Span {
  const extra = asObject(run.extra);
  const metadata = asObject(extra.metadata ?? run.metadata);
  const outputs = asObject(run.outputs);
  const kind = run.run_type === "llm" ? "model" : run.run_type === "tool" ? "tool" : "other";
  const parentId = asName(run.parent_run_id);
  const traceId = asName(run.trace_id) ?? parentId ?? asName(run.id) ?? "";
  const filled = (value: unknown) => (Object.keys(asObject(value)).length > 0 ? value : undefined);
  const failure = asName(run.error);
  const isRoot = parentId === undefined;
  return {
    id: asName(run.id) ?? "",
    traceId,
    parentId,
    // The run's own `session_id` is the project.
    conversationId: asName(metadata.thread_id ?? metadata.session_id ?? metadata.conversation_id),
    kind,
    start: orderedTime(run.dotted_order) || toTime(run.start_time),
    end: toTime(run.end_time),
    agent: graphAgent(metadata),
    model: asName(metadata.ls_model_name ?? asObject(extra.invocation_params).model),
    tool: asName(run.name),
    input: filled(run.inputs),
    output: kind === "tool" ? (outputs.output ?? (failure ? undefined : filled(outputs))) : filled(outputs),
    failure,
    state: isRoot && kind === "other" ? stateOf(run) : undefined,
    metadata: isRoot ? labelsOf({ ...metadata, name: run.name, tags: run.tags, trace_id: traceId }) : undefined,
  };
}

/** A graph's final state. Some roots return only the reply, which is not the whole conversation. */
function stateOf({ outputs }: JsonObject): unknown[] | undefined {
  const messages = asObjects(asObject(outputs).messages);
  return messages.length > 1 ? messages : undefined;
}

/** The last step of `dotted_order` begins with the run's start, as in 20250102T030405678901Z. */
function orderedTime(order: unknown): number {
  const step = asName(order)?.split(".").at(-1) ?? "";
  return toTime(/^\d{8}T\d{7,}Z/.exec(step)?.[0]);
}
