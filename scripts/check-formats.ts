// Holds the importer to a folder's manifest.json: npm run check:formats -- FOLDER [PART_OF_A_NAME]
import { createReadStream, readFileSync } from "node:fs";
import { basename, join } from "node:path";
import { errorMessage } from "@/lib/error-message";
import { readConversations } from "@/lib/import/conversations/read";
import { type Conversation, isMessage } from "@/lib/transcript/conversation";

type Expected = Partial<
  Record<"first_turn_has" | "warns" | "refused" | "or_says", string> &
    Record<"speakers" | "ids", string[]> &
    Record<"conversations" | "spoken_turns_first", number>
>;

const [folder = "", only = ""] = process.argv.slice(2);
const manifest: { file: string; expect: Expected; expect_firm?: boolean }[] = JSON.parse(
  readFileSync(join(folder, "manifest.json"), "utf8"),
);

async function read(file: string) {
  const found = { conversations: [] as Conversation[], warns: "", refused: "", format: "" };
  try {
    for await (const event of readConversations(createReadStream(join(folder, file)), { filename: basename(file) })) {
      if (event.type === "conversation") {
        found.format = event.format;
        found.conversations.push(event.conversation);
      } else {
        found.warns += `${"line" in event ? `${event.line}: ` : ""}${event.message} `;
      }
    }
  } catch (error) {
    found.refused = errorMessage(error);
  }
  return found;
}

const chosen = manifest.filter((entry) => entry.file.includes(only));
let failed = 0;
for (const { file, expect, expect_firm = true } of chosen) {
  const { or_says: excuse, ...expected } = expect;
  const { conversations, format, ...messages } = await read(file);
  const spoken = conversations[0]?.turns.filter((turn) => isMessage(turn) && turn.content.trim()) ?? [];
  const found = {
    ...messages,
    conversations: conversations.length,
    ids: conversations.map(({ id }) => id),
    speakers: [...new Set(spoken.map(({ speaker }) => speaker))],
    first_turn_has: spoken[0]?.content ?? "",
    spoken_turns_first: spoken.length,
  };
  const plain = (value: unknown) => JSON.stringify([value].flat().sort());
  // A message that holds `or_says` is as good as reading the file.
  const isExcused = excuse !== undefined && `${messages.warns}${messages.refused}`.includes(excuse);
  const faults = Object.entries(isExcused ? {} : expected).flatMap(([key, wanted]) => {
    const got = found[key as keyof typeof expected];
    const holds =
      wanted === null || (typeof wanted === "string" ? String(got).includes(wanted) : plain(got) === plain(wanted));
    return holds ? [] : `\n    ${key}: wanted ${plain(wanted)}, got ${plain(got).slice(0, 200)}`;
  });
  const verdict = faults.length === 0 ? "ok" : expect_firm ? "FAILED" : "differs";
  console.log(
    `${verdict.padEnd(8)}${file} (${format || messages.refused}) ${messages.warns.slice(0, 100)}${faults.join("")}`,
  );
  if (verdict === "FAILED") failed++;
}
console.log(`${failed} of ${chosen.length} files failed.`);
if (failed > 0) process.exitCode = 1;
