import { LRUCache } from "lru-cache";
import type { ClassifierInput } from "../contract";
import { runningDigests } from "./digest";
import type { Reader, Reading } from "./reader";

/** At about 1 kB of vectors a turn. */
const MOST_BYTES = 32 * 1024 ** 2;
const MOST_CONVERSATIONS = 5000;

/** An agent sends the same conversation again and again, a little longer each time. This reads only what is new. */
export class RecentReadings {
  private readonly readings = new LRUCache<string, Reading>({
    max: MOST_CONVERSATIONS,
    maxSize: MOST_BYTES,
    sizeCalculation: ({ vectors }) => vectors.byteLength,
  });

  /** It keeps the reading of all but the last turn, since the agent may yet replace that one. */
  async read(reader: Reader, conversation: ClassifierInput): Promise<Reading> {
    const history = { ...conversation, turns: conversation.turns.slice(0, -1) };
    const keys = runningDigests(history, reader.basis.space).map((digest) => digest.toString("base64"));
    const key = keys.at(-1);
    if (!key) return reader.read(conversation);
    const known = keys.findLast((each) => this.readings.has(each));
    let reading = known ? this.readings.get(known) : undefined;
    if (known !== key) {
      reading = await reader.read(history, reading);
      if (known) this.readings.delete(known);
      this.readings.set(key, reading);
    }
    return reader.read(conversation, reading);
  }
}
