import { asName } from "../records/fields";
import type { JsonObject } from "../records/json";
import { graphAgent, type Span } from "./span";

/** Where OpenLLMetry, the Vercel AI SDK and LangSmith put the labels that a program gives its spans. */
const PROPERTY = /^(?:traceloop\.association\.properties|ai\.telemetry\.metadata|langsmith\.metadata)\.(.+)/;
/** What frameworks call any agent's span, or a whole run. */
const NO_NAME = /^(agent([ _]?(workflow|run|executor))?|(invoke|create|run)_agent|run|invoke|langgraph|crew)$/i;
const METHOD = /\.(_\w+|a?(run|invoke|stream|call|chat|step|execute|kickoff)\w*|agent)$/;
const GENERATED_ID = /^[\da-f-]{8,}$|^\d+$/i;
/** AutoGen starts a trace for each message, and all that its agents' spans share is their team: `NAME_TEAM/TEAM`. */
const AUTOGEN_TEAM = /_([\da-f-]{36})\/\1$/;

export function firstName(fields: JsonObject, ...keys: string[]): string | undefined {
  return keys.map((key) => asName(fields[key])).find(Boolean);
}

type Names = Pick<Span, "conversationId" | "sessionId" | "agent" | "title" | "node">;

/** Whose span this is, and of which conversation, by whichever convention it follows. */
export function namesOf(
  spanName: string,
  type: string | undefined,
  attributes: JsonObject,
  metadata: JsonObject,
): Names {
  const properties = propertiesOf(attributes);
  const node = firstName(attributes, "graph.node.name", "graph.node.id");
  return {
    conversationId:
      firstName(attributes, "gen_ai.conversation.id") ??
      (attributes["session.id"]
        ? undefined
        : firstName(properties, "conversation_id", "conversationId", "thread_id", "threadId", "chat_id", "chatId")),
    sessionId:
      firstName(attributes, "session.id") ??
      firstName(properties, "session_id", "sessionId") ??
      AUTOGEN_TEAM.exec(firstName(attributes, "gen_ai.agent.id") ?? "")?.[1],
    agent:
      firstName(attributes, "gen_ai.agent.name", "agent.name") ??
      /^invoke_agent (.+)/.exec(spanName)?.[1] ??
      graphAgent(metadata) ??
      firstName(properties, "agent_name", "agentName", "agent") ??
      graphAgent(properties),
    title: type === "agent" || type === "invoke_agent" ? titleOf(spanName, node, attributes) : undefined,
    node: node ?? firstName(properties, "agent_id", "agentId") ?? firstName(attributes, "ai.telemetry.functionId"),
  };
}

function titleOf(spanName: string, node: string | undefined, attributes: JsonObject): string | undefined {
  if (node && !GENERATED_ID.test(node)) return node;
  const name = firstName(attributes, "traceloop.entity.name") ?? spanName.replace(METHOD, "");
  return name && !NO_NAME.test(name) ? name : (node ?? firstName(attributes, "gen_ai.agent.id"));
}

function propertiesOf(attributes: JsonObject): JsonObject {
  const named = Object.keys(attributes).filter((key) => PROPERTY.test(key));
  return Object.fromEntries(named.map((key) => [key.replace(PROPERTY, "$1"), attributes[key]]));
}
