import type { Agent, Turn } from "@/lib/transcript/conversation";
import { conversationPerGroup } from "../drafts/conversation-per-group";
import type { Draft, Format } from "../drafts/format";
import { plainText } from "../messages/content";
import { asName } from "../records/fields";
import { isObject, type JsonObject } from "../records/json";
import { findStamp } from "../records/stamps";

export const crewAi: Format = {
  name: "CrewAI",
  recognises: (value) =>
    isObject(value) &&
    typeof value.task === "string" &&
    typeof value.agent === "string" &&
    typeof value.status === "string" &&
    ("task_name" in value || ("timestamp" in value && /^(started|completed)$/.test(value.status))),
  open: () => conversationPerGroup({ keyOf: runCounter(), read: readRun }),
};

/** Runs are appended with no id. A new one is taken to begin when the first task starts again after some output. */
function runCounter(): (row: JsonObject) => string {
  let run = 0;
  let first: JsonObject | undefined;
  let hasOutput = false;
  return (row) => {
    if (first && hasOutput && row.status === "started" && isSameTask(row, first)) {
      run++;
      hasOutput = false;
    }
    first ??= row;
    hasOutput ||= row.output != null;
    return String(run);
  };
}

/** A task's text changes with the run's inputs, so its name is the better guide. */
function isSameTask(row: JsonObject, other: JsonObject): boolean {
  return row.task === other.task || (nameOf(row) !== undefined && nameOf(row) === nameOf(other));
}

function nameOf({ task_name }: JsonObject): string | undefined {
  return task_name === "None" ? undefined : asName(task_name);
}

function readRun(rows: JsonObject[]): Draft {
  const agents = new Map<string, Agent>();
  const given = new Map<string, Set<string>>();
  const turns: Turn[] = [];
  for (const row of rows) {
    const name = plainText(row.agent).trim() || "agent";
    const task = plainText(row.task).trim();
    const time = findStamp(row);
    const tasks = given.get(name) ?? new Set();
    if (!agents.has(name)) agents.set(name, { name, role: name, instructions: task });
    else if (!tasks.has(task)) turns.push({ speaker: "system", kind: "system", to: [name], content: task, time });
    given.set(name, tasks.add(task));
    if (row.output != null) turns.push({ speaker: name, content: plainText(row.output), time });
  }
  const [{ task, timestamp } = {}] = rows;
  return {
    metadata: { task: plainText(task).trim(), ...(timestamp != null && { timestamp }) },
    agents: [...agents.values()],
    turns,
  };
}
