import { expect, test } from "vitest";
import { fingerprint } from "@/lib/transcript/fingerprint";
import { jsonl, read } from "./import-support";
import { chat, reply, span, user } from "./trace-support";

const [FIRST, SECOND] = ["2026-03-25T09:30:00.000Z", "2026-03-25T09:31:00.000Z"];
const [ASKED, ANSWERED] = ["Is the loft free in May?", "It is, from the third."];
const seconds = (time: string) => Date.parse(time) / 1000;
const timesOf = async (file: string) =>
  (await read(file)).conversations.flatMap(({ turns }) => turns.map((t) => t.time));

const table = (heads: string, ...cells: string[]) =>
  [`speaker,text,${heads}`, ...cells.map((cell, n) => `${n % 2 ? "Bo" : "Ann"},"Line ${n} of the talk.",${cell}`)].join(
    "\n",
  );
const talk = (one: string, two: string) => `${one} ${ASKED}\n${two} ${ANSWERED}\n`.repeat(2);
const graph = (created_at: string, messages: object[]) => ({ thread_id: "t", created_at, values: { messages } });
const [human, ai] = [
  { type: "human", content: ASKED, id: "1" },
  { type: "ai", content: ANSWERED, id: "2" },
];

test.each(
  Object.entries({
    native: jsonl({
      turns: [
        { speaker: "a", content: ASKED, time: seconds(FIRST) },
        { speaker: "b", content: ANSWERED, time: "2026-03-25T10:31:00+01:00" },
      ],
    }),
    chat: jsonl({
      messages: [
        { ...user(ASKED), createdAt: { $date: FIRST } },
        { ...reply(ANSWERED), metadata: { timestamp: SECOND } },
      ],
    }),
    "a series of requests": jsonl(
      { timestamp: FIRST, request: { messages: [user(ASKED)] } },
      { timestamp: SECOND, request: { messages: [user(ASKED), reply(ANSWERED)] } },
    ),
    "Pydantic AI": jsonl(
      { kind: "request", parts: [{ part_kind: "user-prompt", content: ASKED, timestamp: FIRST }] },
      { kind: "response", timestamp: SECOND, parts: [{ part_kind: "text", content: ANSWERED }] },
    ),
    "LangGraph's history": jsonl(graph(SECOND, [human, ai]), graph(FIRST, [human])),
    "Claude Code": jsonl(
      { uuid: "1", isSidechain: false, type: "user", timestamp: FIRST, message: user(ASKED) },
      { uuid: "2", isSidechain: false, type: "assistant", timestamp: SECOND, message: reply(ANSWERED) },
    ),
    ADK: jsonl(
      { author: "user", invocation_id: "i", timestamp: seconds(FIRST), content: { parts: [{ text: ASKED }] } },
      { author: "host", invocation_id: "i", timestamp: seconds(SECOND), content: { parts: [{ text: ANSWERED }] } },
    ),
    Inspect: jsonl({
      eval: { task: "t" },
      samples: [
        {
          id: 1,
          messages: [user(ASKED), reply(ANSWERED)],
          events: [
            {
              event: "model",
              timestamp: FIRST,
              completed: SECOND,
              output: { choices: [{ message: reply(ANSWERED) }] },
            },
          ],
        },
      ],
    }),
    "a span": jsonl(
      span(1, null, chat([user(ASKED)], ANSWERED), { start_time: `${seconds(FIRST)}000000000`, end_time: SECOND }),
    ),
    "a day and a clock": table("Date,Time", "25/03/2026,9:30 AM", "25/03/2026,9:31 AM"),
    "a column of any name": table("Uhrzeit", "25.03.2026 09:30", "25.03.2026 09:31"),
    "a spreadsheet's days": table("timestamp", "46106.3958333", "46106.3965278"),
    "stamped lines": talk("[2026-03-25 09:30:00] Ann:", "[2026-03-25 09:31:00] Bo:"),
    WhatsApp: talk("3/25/26, 9:30 AM - Ann:", "3/25/26, 9:31 AM - Bo:"),
    "times after names": talk("Ann (2026-03-25 09:30):", "Bo (2026-03-25 09:31):"),
    "clocks under a date": `Date: 25 March 2026\n\n${talk("[09:30] Ann:", "[09:31] Bo:")}`,
  }),
)("times are kept from %s", async (_, file) => {
  expect((await timesOf(file)).slice(0, 2)).toEqual([FIRST, SECOND]);
});

test.each([
  table("time", "1", "2"),
  table("response_time", "45123.5", "38211.25"),
  table("seed", "1234567890", "1234567891"),
  table("check_in_date", "2026-05-03", "2026-05-03"),
  talk("[00:01:10] Ann:", "[00:01:15] Bo:"),
])("what is no time gives none, and no remark: %j", async (file) => {
  const { conversations, remarks } = await read(file);
  expect([conversations.flatMap(({ turns }) => turns.filter(({ time }) => time)), remarks]).toEqual([[], []]);
});

test("one date can settle whether the day or the month is first, and otherwise a remark says why not", async () => {
  expect((await timesOf(table("time", "03/04/2026 09:00", "13/04/2026 09:00")))[0]).toBe("2026-04-03T09:00:00.000Z");
  const { conversations, remarks } = await read(table("time", "03/04/2026 09:00", "03/04/2026 09:01"));
  expect(conversations[0]?.turns.map(({ time }) => time)).toEqual([undefined, undefined]);
  expect(remarks).toMatchObject([{ message: expect.stringMatching(/03\/04\/2026 09:00.*day or the month/) }]);
});

test("a bad time keeps its turn, and times change no fingerprint", async () => {
  const file = (...times: unknown[]) => jsonl({ turns: times.map((time) => ({ speaker: "a", content: "Hi", time })) });
  const { conversations, problems, remarks } = await read(file("last Tuesday", { x: 1 }, FIRST));
  expect(conversations[0]?.turns.map(({ time }) => time)).toEqual([undefined, undefined, FIRST]);
  expect([problems, remarks.map(({ code }) => code)]).toEqual([[], ["unreadable-times"]]);
  const untimed = await read(file(undefined, undefined, undefined));
  expect(conversations.map(fingerprint)).toEqual(untimed.conversations.map(fingerprint));
});
