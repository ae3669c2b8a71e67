import type { Fields } from "../mapping";
import { findSpeaker, findText } from "../messages/messages";
import { asName, asRound, EPISODE, findConversationId, findField } from "../records/fields";
import type { JsonObject } from "../records/json";
import { type Groups, groupBy, oneGroup } from "./behaviour";
import { type Column, columnAt, columnsOf, filled, namedColumn } from "./columns";

/** Some rows as columns, with the fields that someone gave and those that names suggest. */
export interface Sample {
  columns: Column[];
  given: Partial<Record<keyof Fields, Column>>;
  named: Partial<Record<keyof Fields, Column>>;
  /** The conversations, as far as names tell. */
  groups: Groups;
  mayGroup: boolean;
}

export function toSample(rows: JsonObject[], fields: Fields, mayGroup: boolean): Sample {
  const given = Object.fromEntries(Object.entries(fields).map(([key, path]) => [key, columnAt(rows, path)]));
  const named = {
    speaker: namedColumn(rows, findSpeaker),
    text: namedColumn(rows, findText),
    conversation: mayGroup ? namedConversation(rows) : undefined,
  };
  const conversation = given.conversation ?? named.conversation;
  const groups = conversation && !isUnique(conversation) ? groupBy(conversation.values) : oneGroup(rows.length);
  return { columns: columnsOf(rows), given, named, groups, mayGroup };
}

function namedConversation(rows: JsonObject[]): Column | undefined {
  const plainId = namedColumn(rows, (row) => (asName(row.id) ? { key: "id", value: row.id } : undefined));
  const repeats = plainId && filled(plainId) === 1 && plainId.distinct <= (rows.length * 2) / 3;
  const episode = namedColumn(rows, (row) => findField(row, EPISODE, asRound));
  return namedColumn(rows, findConversationId) ?? (repeats ? plainId : undefined) ?? episode;
}

export function isUnique({ distinct, present }: Column): boolean {
  return distinct === present.length && distinct > 2;
}
