import type { Protocol } from "./protocol";

/** Words beside a tool call are seldom in the protocol's shape, and must not undo the call. */
export function messageIn(text: string, protocol: Protocol, isBesideCall: boolean): string {
  try {
    return text && (protocol.read?.(text) ?? text);
  } catch (error) {
    if (!isBesideCall) throw error;
    return text.includes("{") ? "" : text;
  }
}

/** What the others are sent: what the tool calls say, unless the reply's text says it too, and then its message. */
export function wholeMessage(speaker: string, text: string, message: string, byCalls: (string | undefined)[]): string {
  const content = [...byCalls.filter((said) => said && !text.includes(said)).reverse(), message]
    .filter(Boolean)
    .join("\n\n");
  // Agents copy the "Name:" that they are shown before others' messages.
  return content.startsWith(`${speaker}:`) ? content.slice(speaker.length + 1).trimStart() : content;
}
