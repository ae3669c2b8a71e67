import type { Adjustment } from "../adjustment";
import { keptBranch } from "../messages/branches";
import { isAssistant } from "../messages/chat";
import { type OrderField, putInOrder } from "../shape/order";
import { displayNames } from "../shape/team-chat";
import { mergeSpellings } from "../spellings";
import type { Settle } from "./message-log";

/** Gives speakers the names that they have throughout the file, and then settles one conversation at a time. */
export function settleRows(isTable: boolean, order: OrderField[]): Settle {
  return (all) => {
    const spoken = all.flatMap(({ messages }) => messages);
    const merged = isTable ? mergeSpellings(spoken.map(({ speaker }) => speaker)) : undefined;
    const names = displayNames(spoken);
    for (const message of spoken) {
      message.speaker = names.get(message.speaker) ?? merged?.speakerOf.get(message.speaker) ?? message.speaker;
    }
    for (const row of all) row.speaker = row.messages[0]?.speaker ?? row.speaker;
    const ofFile = merged?.adjustments ?? [];

    return (written) => {
      const { rows, by } = putInOrder(written, order);
      const messages = rows.flatMap((row) => row.messages);
      // Only a chat with an assistant is ever rewound. Between people, a parent is the post that was replied to.
      const canBranch = messages.length === rows.length && messages.some(({ role }) => isAssistant(role));
      const kept = canBranch ? keptBranch(messages) : { messages, adjustments: [] };
      const reordered: Adjustment[] = by === undefined ? [] : [{ kind: "reordered", by }];
      return { messages: kept.messages, adjustments: [...reordered, ...kept.adjustments, ...ofFile] };
    };
  };
}
