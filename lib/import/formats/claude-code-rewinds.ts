import { type Node, prune } from "../messages/branches";
import { asName } from "../records/fields";
import type { JsonObject } from "../records/json";
import { asObject } from "../records/loose-json";

/**
 * The lines of a session without those that a rewind or a retry replaced. Parallel tool calls and progress lines also
 * fork the links, and compaction starts them afresh, so following the last line's parents would lose too much.
 */
export function withoutRewound(
  lines: JsonObject[],
  isPrompt: (line: JsonObject) => boolean,
  isAside: (line: JsonObject) => boolean,
): JsonObject[] {
  // A line that the program wrote may lie between a reply and only one of the prompts that follow it.
  const anchors = new Map<string | undefined, string | undefined>();
  const nodes = lines.map((item) => {
    const [id, link] = [asName(item.uuid), asName(item.parentUuid)];
    const parent = anchors.get(link) ?? link;
    if (id && isAside(item)) anchors.set(id, parent);
    return { item, id, parent: isPrompt(item) ? parent : link };
  });
  const prompts = new Set(nodes.filter(({ item }) => isPrompt(item)).map(({ id }) => id));

  function rivalsAmong(children: Node<JsonObject>[]): Node<JsonObject>[] {
    const parent = children[0]?.parent;
    if (parent === undefined) return [];
    const asked = children.filter(({ id }) => prompts.has(id));
    if (asked.length > 1 || !prompts.has(parent)) return asked;
    const replies = children.filter(({ item }) => item.type === "assistant");
    return new Set(replies.map(({ item }) => asObject(item.message).id)).size === replies.length ? replies : [];
  }
  return prune(nodes, rivalsAmong).map(({ item }) => item);
}
