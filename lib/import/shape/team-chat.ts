import { findSpeaker, findText } from "../messages/messages";
import { asName, snakeCase } from "../records/fields";
import type { JsonObject } from "../records/json";
import { HINTS } from "./hints";
import { pathsIn, valueAt } from "./paths";

const NOTICE_TYPE =
  /^((channel|group)_(join|leave|topic|purpose|name|archive|unarchive)|(un)?pinned_item|bot_(add|remove)|system_(join|leave|add|remove)\w*|GuildMemberJoin|ChannelPinnedMessage|Recipient(Add|Remove)|systemEventMessage|join(ed)?|leave)$/;
const NOTICE_TEXT = /^(.{1,80}?) (?:has )?(?:joined|left) the (?:channel|group|chat|room|server|conversation)\.?$/;
const OPAQUE_ID = /^([A-Z](?=[A-Z]*\d)[A-Z\d]{2,}|[a-z]{0,8}[_-]?\d{3,}|u?\d+|[\da-f-]{16,})$/;

/** A line that a chat service wrote in a member's name, such as that they joined. */
export function isNotice(row: JsonObject): boolean {
  const types = [row.subtype, row.type, row.messageType];
  if (types.some((type) => typeof type === "string" && NOTICE_TYPE.test(type))) return true;
  if (row.type === "service" && "action" in row) return true;
  // Intercom lists assignments and closings among the replies.
  if ("part_type" in row && row.body === null) return true;
  // A game may tell its players who has left, and a model may say so. With a chat role, it is a turn.
  const text = "role" in row ? undefined : findText(row)?.value;
  const subject = typeof text === "string" ? NOTICE_TEXT.exec(text)?.[1] : undefined;
  return subject !== undefined && (subject.startsWith("<@") || subject === findSpeaker(row)?.value);
}

/** The names that the rows' profiles give to speakers who go by opaque ids. Ids that share a name keep their ids. */
export function displayNames(rows: { record: JsonObject; speaker: string }[]): Map<string, string> {
  const names = new Map<string, string>();
  const opaque = rows.filter(({ speaker }) => OPAQUE_ID.test(speaker));
  const lastOfEach = new Map(opaque.map(({ speaker, record }) => [speaker, record]));
  const paths = pathsIn([...opaque.slice(0, 100).map(({ record }) => record), ...lastOfEach.values()])
    .filter((path) => HINTS.displayName.test(snakeCase(path)) && !HINTS.addressee.test(snakeCase(path)))
    .sort((a, b) => rankOf(a) - rankOf(b));
  for (const path of paths) {
    for (const { speaker, record } of opaque) {
      const name = asName(valueAt(record, path))?.trim();
      if (name && !names.has(speaker)) names.set(speaker, name);
    }
  }
  const holders = new Map<string, number>();
  const everyone = new Set(rows.map(({ speaker }) => speaker));
  for (const name of [...names.values(), ...everyone]) holders.set(name, (holders.get(name) ?? 0) + 1);
  return new Map([...names].filter(([, name]) => holders.get(name) === 1));
}

function rankOf(path: string): number {
  const rank = [/display/i, /real|full/i].findIndex((word) => word.test(path));
  return rank === -1 ? 2 : rank;
}
