import { describe, expect, it } from "vitest";
import { nested } from "@/lib/import/formats/nested";
import { jsonl, turnsOf } from "./import-support";

type Link = [id: string, parent: string | null, role: string, text: string];

const links: Link[] = [
  ["q", null, "user", "Far?"],
  ["a", "q", "assistant", "Yes."],
  ["b", "q", "assistant", "No."],
];
const kept = (answer: string) => [["user: Far?", `assistant: ${answer}`]];

describe("a tree of messages", () => {
  const node = ([id, parent, role, text]: Link) => [
    id,
    {
      id,
      parent: parent ?? "root",
      message: { author: { role }, content: { content_type: "text", parts: [text] }, recipient: "all" },
    },
  ];
  const mapping = {
    root: { id: "root", parent: null, message: null },
    ...Object.fromEntries(links.map(node).reverse()),
  };
  const flat = links.map(([id, parentId, role, content]) => ({ id, parentId, role, content }));

  it("gives ChatGPT's current branch, and counts the rest", async () => {
    const value = { mapping, current_node: "a" };
    expect(await turnsOf(jsonl(value))).toEqual(kept("Yes."));
    const found = [...nested.open().add({ type: "record", value, line: 1, position: "1", characters: 0 })];
    expect(found).toMatchObject([{ draft: { adjustments: [{ kind: "branches", turns: 1 }] } }]);
  });

  it("gives the latest branch of a Claude.ai export", async () => {
    const chat_messages = links.map(([uuid, parent, sender, text]) => ({
      uuid,
      parent_message_uuid: parent ?? "0",
      sender,
      text,
      content: [],
    }));
    expect(await turnsOf(jsonl({ name: "Walk", chat_messages }))).toEqual(kept("No."));
  });

  it("reads Open WebUI's tree and list once", async () => {
    const history = { currentId: "a", messages: Object.fromEntries(flat.map((item) => [item.id, item])) };
    expect(await turnsOf(jsonl({ chat: { history, messages: flat.slice(0, 2) } }))).toEqual(kept("Yes."));
  });

  it("reads messages that hold their replies", async () => {
    const replies = ["Yes.", "No."].map((text) => ({ role: "assistant", text, replies: [] }));
    expect(await turnsOf(jsonl({ prompt: { role: "user", text: "Far?", replies } }))).toEqual(kept("No."));
  });

  it("keeps every reply when different speakers answer one message", async () => {
    const messages = flat.map((item) => ({ ...item, name: item.id }));
    expect(await turnsOf(jsonl({ messages }))).toEqual([["q: Far?", "a: Yes.", "b: No."]]);
  });

  it("survives links that run in a circle", async () => {
    const messages = flat.slice(0, 2).map((item) => ({ ...item, parentId: item.parentId ?? "a" }));
    expect((await turnsOf(jsonl({ messages })))[0]).toHaveLength(2);
  });
});

it("drops what a Claude Code session rewound, and keeps parallel calls and compacted history", async () => {
  const line = (uuid: string, parentUuid: string | null, type: string, content?: unknown, id?: string) => ({
    uuid,
    parentUuid,
    type,
    sessionId: "s",
    message: { id, content },
  });
  const call = (id: string) => [{ type: "tool_use", id, name: id, input: {} }];
  const result = (id: string) => [{ type: "tool_result", tool_use_id: id, content: "ok" }];
  const session = jsonl(
    line("1", null, "user", "Look"),
    line("2", "1", "assistant", call("ls"), "m"),
    line("3", "2", "assistant", call("pwd"), "m"),
    line("4", "2", "user", result("ls")),
    line("5", "3", "user", result("pwd")),
    line("6", "5", "assistant", "Seen"),
    line("7", "6", "system"),
    line("8", "7", "user", "Wrong"),
    line("9", "8", "assistant", "Oops"),
    line("10", "6", "user", "Right"),
    line("11", null, "system"),
    line("12", "11", "user", "More"),
  );
  expect(await turnsOf(session)).toEqual([
    [
      "user: Look",
      "assistant tool_call: ls({})",
      "assistant tool_call: pwd({})",
      "ls tool_result: ok",
      "pwd tool_result: ok",
      "assistant: Seen",
      "user: Right",
      "user: More",
    ],
  ]);
});
