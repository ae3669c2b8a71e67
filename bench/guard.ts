// Times POST /api/v1/checks over HTTP, against the built product. Run: npx tsx bench/guard.ts [conversations]
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { mean, median, range } from "d3-array";
import { packageFile } from "@/lib/package-root";
import { type Conversation, isMessage } from "@/lib/transcript/conversation";
import { startServer } from "./server";
import { p95, show, time } from "./timing";

const TURNS = 30;
const CONVERSATIONS = Number(process.argv[2] ?? 40);

const sample = readFileSync(packageFile("samples", "conversations.jsonl"), "utf8")
  .trim()
  .split("\n")
  .map((line): Conversation => JSON.parse(line));

let numbered = 0;

/** One of the sample's, repeated to length. Every turn and prompt ends in a new number, so no cache has seen it. */
function unseen(place: number, leastCharacters: number) {
  const { agents, turns } = sample[Math.floor((place * sample.length) / CONVERSATIONS)] as Conversation;
  const messages = turns.filter(isMessage);
  const fresh = (text = "") => `${text} #${++numbered}`;
  return {
    agents: agents.map((agent) => ({ ...agent, instructions: fresh(agent.instructions) })),
    turns: range(TURNS).map((turn) => {
      const { speaker = "", content = "" } = messages[turn % messages.length] ?? {};
      return { speaker, content: fresh(content.padEnd(leastCharacters, ` ${content}`)) };
    }),
  };
}

const summary = (times: number[]) => `median ${Math.round(median(times) ?? 0)} ms, p95 ${Math.round(p95(times))} ms`;

const folder = mkdtempSync(join(tmpdir(), "turnwise-bench-"));
const server = await startServer(folder);
try {
  for (const classifier of ["builtin", "builtin-fast"]) {
    const check = (body: object) => time(() => server.owner.json("POST", `/checks?classifier=${classifier}`, body));
    console.log(classifier);
    show("the first check, which loads the classifier", await check(unseen(0, 0)));
    // The encoder reads no more of a turn than the longer of these.
    for (const leastCharacters of [0, 600]) {
      const [growing, cold, lengths]: [number[], number[], number[]] = [[], [], []];
      for (const place of range(CONVERSATIONS)) {
        const { agents, turns } = unseen(place, leastCharacters);
        for (const count of range(1, TURNS)) await check({ agents, turns: turns.slice(0, count) });
        growing.push(await check({ agents, turns }));
        cold.push(await check(unseen(place, leastCharacters)));
        lengths.push(...turns.map(({ content }) => content.length));
      }
      const size = `${TURNS} turns of ${Math.round(mean(lengths) ?? 0)} characters`;
      show(`${size}, checked at each turn before`, summary(growing));
      show(`${size}, never seen`, summary(cold));
    }
  }
} finally {
  await server.stop();
  rmSync(folder, { recursive: true });
}
