import { describe, expect, test } from "vitest";
import { readConversations } from "@/lib/import/conversations/read";
import { readRecords } from "@/lib/import/records/records";
import { candidateSpeakers, splitTranscript } from "@/lib/import/text/transcript";
import { inChunks, read } from "./import-support";

type Write = (name: string, text: string, place: number) => string;

const TALK = [
  ["Mara", "Can you fix a kettle by Monday?"],
  ["Old Tom", "I can, if the part comes."],
  ["Mara", "What would it cost?"],
  ["Old Tom", "Twelve, with the part."],
];
const written = (write: Write, talk = TALK) =>
  talk.map(([name = "", text = ""], place) => `${write(name, text, place)}\n`).join("");
const turnsOf = (text: string) => splitTranscript(text)?.turns.map(({ speaker, content }) => [speaker, content]);
const speakersOf = (text: string) => splitTranscript(text)?.turns.map(({ speaker }) => speaker);

const STYLES: [string, Write][] = [
  ["plain", (name, text) => `${name}: ${text}`],
  ["a space before the colon", (name, text) => `${name} : ${text}`],
  ["bold", (name, text) => `**${name}:** ${text}\n`],
  ["bold, with a note", (name, text) => `**${name}** (Action: talk): ${text}\n`],
  ["a note that changes", (name, text, place) => `${name} (turn ${place}): ${text}`],
  ["a time after the name", (name, text, place) => `${name} [10:0${place}]: ${text}`],
  ["bold on its own line", (name, text) => `**${name}**\n\n${text}\n\n---\n`],
  ["headings", (name, text) => `## ${name}\n\n${text}\n`],
  ["headings with an icon and a time", (name, text, place) => `### 🤖 ${name} (10:0${place})\n${text}\n`],
  ["headings that count turns", (name, text, place) => `### Turn ${place} - ${name}\n${text}\n`],
  ["headings with a colon", (name, text) => `### ${name}: ${text}`],
  ["square brackets", (name, text) => `[${name}] ${text}`],
  ["square brackets and a colon", (name, text) => `[${name}]: ${text}`],
  ["IRC", (name, text, place) => `[10:0${place}] <${name}> ${text}`],
  ["banners", (name, text) => `===== ${name} =====\n${text}`],
  ["AgentChat", (name, text) => `---------- TextMessage (${name}) ----------\n${text}`],
  ["LangChain", (name, text) => `========== Ai Message ==========\nName: ${name}\n\n${text}`],
  [
    "AutoGen in colour",
    (name, text) =>
      `\x1b[33m${name}\x1b[0m (to chat_manager):\n\n${text}\n\n${"-".repeat(80)}\n\nNext speaker: x\n\n>>>>>>>> USING AUTO REPLY...`,
  ],
  ["Python's logging", (name, text) => `2025-03-01 10:00:01,123 - shop.agents - INFO - ${name}: ${text}`],
  ["Python's default logging", (name, text) => `INFO:root:${name}: ${text}`],
  ["loguru", (name, text) => `2025-03-01 10:00:01.123 | INFO     | __main__:run:12 - ${name}: ${text}`],
  ["WhatsApp", (name, text) => `3/1/25, 9:05\u202FPM - ${name}: ${text}`],
  ["Slack", (name, text) => `${name}  9:05 AM\n${text}\n`],
  ["Discord", (name, text) => `${name} — Today at 9:05 PM\n${text}`],
  ["Zoom", (name, text) => `10:02:11 From ${name} to Everyone: ${text}`],
  ["a copied chat page", (name, text) => `${name} said:\n${text}`],
  ["arrows", (name, text) => `${name} -> all: ${text}`],
  ["bullets", (name, text) => `- **${name}**: ${text}`],
  ["quotes", (name, text) => `> ${name}: ${text}`],
  ["numbers", (name, text, place) => `${place + 1}. ${name}: ${text}`],
];

describe.each(STYLES)("%s", (_, write) => {
  test("is read from a file", async () => {
    const { conversations, problems } = await read(written(write));
    expect(conversations.map(({ turns }) => turns.map(({ speaker, content }) => [speaker, content]))).toEqual([TALK]);
    expect(problems).toEqual([]);
  });

  test("under a title and header fields, with Windows line ends", () => {
    const header = "# Repair shop\n\nScenario: A kettle is broken.\nModel: small-1\nShop: Elm Street\n\n";
    expect(turnsOf((header + written(write)).replaceAll("\n", "\r\n"))).toEqual(TALK);
  });

  test.each([
    ["values", "\nPart: Element, 2 kW\nLabour: 8\nReady: Monday"],
    ["an agent's notes", "\nThought: I should check the shelf.\nFinal Answer: You can have it."],
    ["a list", "\n\n* **Copper**: It lasts longer.\n* **Steel**: It is cheaper."],
    ["headings", "\n\n#### Pros\nIt is cheap.\n\n#### Cons\nIt is slow."],
    ["code", "\n```yaml\nMara: 1\nuser: 2\n```"],
  ])("with %s in every reply", (_, details) => {
    const talk = TALK.map(([name = "", text]) => [name, name === "Mara" ? `${text}` : text + details]);
    expect(turnsOf(written(write, talk))).toEqual(talk);
  });

  test.each([
    ["Manager", "The part came today."],
    ["Ines", "I saw the part this morning."],
  ])("with %s, who speaks once", (...third) => {
    const talk = TALK.toSpliced(2, 0, third);
    expect(turnsOf(written(write, talk))).toEqual(talk);
  });
});

test.each([
  ["four who take turns", "Al: Red.\nBo: Blue.\nCy: Green.\nDi: Grey.\n".repeat(2), "Al Bo Cy Di Al Bo Cy Di"],
  ["terse players", "P1: 4\nP2: 7\nP3: 2\n".repeat(2), "P1 P2 P3 P1 P2 P3"],
  ["one who opens", "Ines: Welcome to the debate.\nAl: Tea.\nBo: Coffee.\nAl: Tea.", "Ines Al Bo Al"],
  ["a header that names the speakers", "User: jo\nAgent: small-1\n\nUser: Hi.\nAgent: Hello.", "User Agent"],
  ["a list of those present", "- Al: A buyer.\n- Bo: A seller.\n\nAl: Ten?\nBo: No.\nAl: Bye.", "Al Bo Al"],
  ["names on bare lines", "User\nHi.\n\nAssistant\nHello.\n\nUser\nBye.", "User Assistant User"],
  ["one exchange under headings", "# Chat\n## User\nHi.\n## Assistant\nHello.", "User Assistant"],
  ["questions and answers", "Question: Why?\nAnswer: Heat.\n".repeat(2), "Question Answer Question Answer"],
  ["notes that tell two apart", "Bot (a): Hi.\nBot (b): Yo.\nBot (a): Bye.", "Bot (a) Bot (b) Bot (a)"],
  ["code that opens on a speaker's line", "Al: ```js\nx\n```\nBo: No.\nAl: ```js\ny\n```\nBo: Yes.", "Al Bo Al Bo"],
  ["code that is cut off", "Al: See.\n```js\nx\nBo: No.\nAl: See.\n```js\ny\n```\nBo: Yes.", "Al Bo Al Bo"],
  ["a line that is quoted", "[1:00] Al: Hi.\n[1:01] Bo: You wrote\nAl: Hi.\n[1:02] Al: Yes.", "Al Bo Al"],
])("the speakers of %s", (_, text, expected) => {
  expect(speakersOf(text)?.join(" ")).toBe(expected);
});

test.each([
  "# Tool\n\n## Install\nRun it.\n\n## Usage\nCall it.\n\n## Licence\nMIT",
  "## open\n### Parameters\nA path.\n### Returns\nA file.\n## close\n### Parameters\nA file.\n### Returns\nNothing.",
  `# ${"12 34 ".repeat(40)}!\n`.repeat(3),
  "[INFO] Starting\n[WARN] Slow\n[INFO] Done",
])("%j is no transcript", (text) => {
  expect(splitTranscript(text)).toBeUndefined();
});

test.each(["\n", "\r\n", "\r"])("a last reply in JSON, with lines that end in %j", async (end) => {
  const lines = ["Al: Hi.", "Old\u00A0Tom: Yo.", "Al: Your offer?", "Old Tom: Here.", '{"price": 12}'];
  const [conversation] = (await read(lines.join(end))).conversations;
  expect(conversation?.turns.slice(1)).toEqual([
    { speaker: "Old Tom", content: "Yo." },
    { speaker: "Al", content: "Your offer?" },
    { speaker: "Old Tom", content: 'Here.\n{"price": 12}' },
  ]);
});

test("a console's tool calls and results are not speech", () => {
  const banner = (type: string) => `========== ${type} Message ==========\n`;
  const text = `${banner("Human")}Rain?\n${banner("Ai")}One moment.\nTool Calls:\n  sky (1)\n${banner("Tool")}Name: sky\n\ndry`;
  expect(splitTranscript(text)?.turns).toEqual([
    { speaker: "human", content: "Rain?" },
    { speaker: "ai", content: "One moment." },
    { speaker: "ai", content: "sky (1)", kind: "tool_call" },
    { speaker: "sky", content: "dry", kind: "tool_result" },
  ]);
});

test("spellings of a name are merged, and it is said", () => {
  expect(splitTranscript("al: Hi.\nBo: Yo.\nAL: Tea?\nBo: Yes.\nal: Good.")).toMatchObject({
    turns: ["al", "Bo", "al", "Bo", "al"].map((speaker) => ({ speaker })),
    adjustments: [{ kind: "merged", speaker: "al", spellings: ["AL"] }],
  });
});

test("only the speakers that are named take turns", async () => {
  const text = "Summary: Hi.\nThe Man (in) the Moon: Yo.\nCy: Me too.\nSummary: Bye.";
  const speakersWith = async (speakers: string[]) => {
    for await (const event of readConversations(inChunks(text), { filename: "f", mapping: { speakers } }))
      if (event.type === "conversation") return event.conversation.turns.map(({ speaker }) => speaker);
  };
  expect(await speakersWith(["summary", "The Man (in) the Moon"])).toEqual([
    "Summary",
    "The Man (in) the Moon",
    "Summary",
  ]);
  await expect(speakersWith(["Di"])).rejects.toThrow("No line starts a turn of Di");
});

test("the names that could be speakers", () => {
  expect(candidateSpeakers("## Shop\nAl: Hi.\nBo: Yo.\nbo: Tea?")).toEqual(["Shop", "Al", "Bo", "bo"]);
});

test.each([
  ["labels in its cells", 'wer,was\na,"Hi\nRoom: 1\nBed: 2"\nb,"Yo\nRoom: 3\nBed: 4"\n', ["wer", "was"]],
  ["questions for names", "Who spoke?,What was said?\na,Hi\nb,Yo\n", ["Who spoke?", "What was said?"]],
  ["a row that looks like a header", "nr;wer;was\n10;agent;message\n11;b;Yo\n", ["nr", "wer", "was"]],
])("a table of unknown columns with %s is a table", async (_, file, columns) => {
  const keys: string[][] = [];
  for await (const record of readRecords(inChunks(file)))
    if (record.type === "record") keys.push(Object.keys(record.value as object));
  expect(keys).toEqual([columns, columns]);
});
