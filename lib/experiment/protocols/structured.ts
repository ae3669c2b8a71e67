import { z } from "zod";
import type { Protocol } from "@/lib/experiment/protocol";
import { parseReply, replyFormat } from "@/lib/llm/json-reply";

const replySchema = z.object({ role: z.string(), message: z.string() });

export const structured: Protocol = {
  name: "structured",
  title: "Structured replies",
  does: "Each agent states its own role before every message.",
  rules: () => 'Reply in JSON: {"role": your own role, "message": what you say}. Only the message is passed on.',
  responseFormat: replyFormat("reply", replySchema),
  show: ({ role }, history) =>
    history.map((said) =>
      said.role === "assistant" ? { ...said, content: JSON.stringify({ role, message: said.content }) } : said,
    ),
  read: (reply) => parseReply(reply, replySchema).message,
};
