import type { Draft } from "@/lib/import/drafts/format";
import { openTelemetry } from "@/lib/import/formats/otel";
import type { JsonObject } from "@/lib/import/records/json";

export const user = (content: string) => ({ role: "user", content });
export const reply = (content: string) => ({ role: "assistant", content });

export const span = (id: number, parent: number | null, attributes: object, more: object = {}) => ({
  trace_id: "t",
  span_id: `s${id}`,
  parent_span_id: parent && `s${parent}`,
  start_time: id,
  end_time: id,
  attributes,
  ...more,
});

export const chat = (input: object[], output: string | object[], more: object = {}) => ({
  "gen_ai.operation.name": "chat",
  "gen_ai.input.messages": JSON.stringify(input),
  "gen_ai.output.messages": JSON.stringify(typeof output === "string" ? [reply(output)] : output),
  ...more,
});

export function draftsOf(...records: JsonObject[]): Draft[] {
  const reader = openTelemetry.open();
  const findings = records.flatMap((value, index) => [
    ...reader.add({ type: "record", value, line: index + 1, position: String(index + 1), characters: 0 }),
  ]);
  return [...findings, ...reader.finish()].map((finding) => {
    if (finding.type === "problem") throw new Error(finding.message);
    return finding.draft;
  });
}

export function linesOf({ turns }: Pick<Draft, "turns">): string[] {
  return turns.map(({ speaker, kind, content }) => `${speaker}${kind ? ` (${kind})` : ""}: ${content}`);
}

export const said = (...records: JsonObject[]) => draftsOf(...records).flatMap(linesOf);
