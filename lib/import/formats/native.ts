import { z } from "zod";
import { agentSchema, TURN_KINDS, turnSchema } from "@/lib/transcript/conversation";
import { conversationPerRecord, type Draft } from "../drafts/format";
import { BadRecordError } from "../errors";
import { asName, asRound, metadataOf } from "../records/fields";
import { isObject, type JsonObject } from "../records/json";
import { asObjects } from "../records/loose-json";
import { findStamp } from "../records/stamps";

const listsSchema = z.object({ agents: z.array(agentSchema), turns: z.array(turnSchema) });

const RESULT_KEYS = ["flags", "verdicts", "unclassified"];

const EXPECTED: Record<string, string> = {
  kind: `one of ${TURN_KINDS.join(", ")}`,
  round: "a whole number",
  to: "a list of names",
  labels: "a list of label ids",
  unsure: "a list of label ids",
};

export type NativeRecord = JsonObject & { turns: unknown[] };

export const native = conversationPerRecord({
  name: "Turnwise JSONL",
  recognises: (value): value is NativeRecord => isObject(value) && Array.isArray(value.turns),
  read: readNative,
});

export function readNative(record: NativeRecord): Draft {
  const agents = record.agents ?? [];
  const lists = listsSchema.safeParse(
    { agents: Array.isArray(agents) ? agents.map(tidyAgent) : agents, turns: record.turns.map(tidyTurn) },
    { reportInput: true },
  );
  if (!lists.success) throw new BadRecordError(lists.error.issues.slice(0, 1).map(explain).join());
  // In our own output, these are about a run and not about the conversation.
  const aboutRun = "scoredBy" in record ? ["error", "scoredBy", "tuning"] : ["error"];
  const metadata = metadataOf(record, ["id", "agents", "turns", ...aboutRun]);
  const isExport = record.turns.some((turn) => isObject(turn) && RESULT_KEYS.some((key) => key in turn));
  return { id: asName(record.id), metadata, ...lists.data, isExport };
}

/** Whether the turns were written as native ones, so that a fault in them is an error and not another shape. */
export function hasNativeTurns({ turns }: JsonObject): boolean {
  return asObjects(turns).some((turn) => "speaker" in turn && "content" in turn);
}

function tidyAgent(agent: unknown): unknown {
  if (!isObject(agent)) return { name: numberAsText(agent) };
  return withoutNulls({ ...agent, name: numberAsText(agent.name) });
}

function tidyTurn(turn: unknown): unknown {
  if (!isObject(turn) || isPlainTurn(turn)) return turn;
  return withoutNulls({
    ...turn,
    speaker: numberAsText(turn.speaker),
    content: turn.content === null ? "" : numberAsText(turn.content),
    to: turn.to == null ? null : [turn.to].flat().map(numberAsText),
    round: asRound(turn.round) ?? turn.round,
    time: findStamp(turn),
  });
}

/** Most turns are, and have nothing to tidy. */
function isPlainTurn(turn: JsonObject): boolean {
  const hasText = typeof turn.speaker === "string" && typeof turn.content === "string";
  return hasText && Reflect.ownKeys(turn).length === 2;
}

function numberAsText(value: unknown): unknown {
  return typeof value === "number" ? String(value) : value;
}

function withoutNulls(record: JsonObject): JsonObject {
  return Object.fromEntries(Object.entries(record).filter(([, value]) => value != null));
}

function explain({ path: [list, index, field], input }: z.core.$ZodIssue): string {
  if (typeof index !== "number") return `"${String(list)}" must be a list.`;
  const subject = `${list === "turns" ? "Turn" : "Agent"} ${index + 1}`;
  if (typeof field !== "string") return `${subject} is not an object.`;
  if (input === undefined) return `${subject} has no "${field}".`;
  return `${subject}: "${field}" must be ${EXPECTED[field] ?? "text"}.`;
}
