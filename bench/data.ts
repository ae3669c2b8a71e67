import { createWriteStream, readFileSync } from "node:fs";
import { pipeline } from "node:stream/promises";
import { range } from "d3-array";
import { randomInt, randomLcg } from "d3-random";
import { packageFile } from "@/lib/package-root";
import type { Conversation, Turn } from "@/lib/transcript/conversation";

/** The figures in docs/performance.md were measured on text from these, so more sample data must not change it. */
const SOURCE_CONVERSATIONS = 72;

/** Conversations, each turn three times a sample's length (some 400 characters), until there are `turns`. */
export function* conversationsOf(turns: number, { seed = 1, shortest = 4, longest = 48 } = {}) {
  const samples: Conversation[] = readFileSync(packageFile("samples", "conversations.jsonl"), "utf8")
    .trim()
    .split("\n")
    .slice(0, SOURCE_CONVERSATIONS)
    .map((line) => JSON.parse(line));
  const draw = randomInt.source(randomLcg(seed));
  const pick = <Item>(items: Item[]) => items[draw(items.length)()] as Item;
  for (let [left, place] = [turns, 0]; left > 0; place++) {
    const { agents, turns: own } = pick(samples);
    const said = range(Math.min(left, draw(shortest, longest + 1)())).map((index) => {
      const { speaker, content } = own[index % own.length] as Turn;
      const more = () => pick(own.filter((turn) => turn.speaker === speaker)).content;
      return { speaker, content: `${content} ${more()} ${more()} Ref ${place}-${index}.` };
    });
    left -= said.length;
    const metadata = { variant: pick(["baseline", "fix"]), completed: pick([true, true, false]) };
    yield { id: `c${seed}-${place}`, metadata, agents, turns: said };
  }
}

export async function writeLog(path: string, ...log: Parameters<typeof conversationsOf>): Promise<void> {
  function* lines() {
    for (const conversation of conversationsOf(...log)) yield `${JSON.stringify(conversation)}\n`;
  }
  await pipeline(lines(), createWriteStream(path));
}
