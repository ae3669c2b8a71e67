import { readConversations } from "@/lib/import/conversations/read";
import type { Remark } from "@/lib/import/remark";
import type { Conversation } from "@/lib/transcript/conversation";

export function jsonl(...records: unknown[]): string {
  return records.map((record) => `${JSON.stringify(record)}\n`).join("");
}

export async function* inChunks(file: string | Uint8Array, size = Number.POSITIVE_INFINITY) {
  const bytes = Buffer.from(file);
  for (let start = 0; start < bytes.length; start += size) yield bytes.subarray(start, start + size);
}

export async function read(file: string | Uint8Array, chunkSize?: number) {
  const conversations: Conversation[] = [];
  const formats: string[] = [];
  const problems: { line: number; message: string }[] = [];
  const remarks: Remark[] = [];
  for await (const event of readConversations(inChunks(file, chunkSize), { filename: "log.jsonl" })) {
    if (event.type === "problem") {
      problems.push({ line: event.line, message: event.message });
    } else if (event.type === "remark") {
      remarks.push(event);
    } else {
      conversations.push(event.conversation);
      formats.push(event.format);
    }
  }
  return { conversations, formats, problems, remarks };
}

/** Each conversation as lines such as `Ada: Hi` or `Ada reasoning: Hm`. */
export async function turnsOf(file: string): Promise<string[][]> {
  const { conversations } = await read(file);
  return conversations.map(({ turns }) =>
    turns.map(({ speaker, kind, content }) => `${kind ? `${speaker} ${kind}` : speaker}: ${content}`),
  );
}
