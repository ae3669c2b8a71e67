import { createInterface } from "node:readline";
import { Readable } from "node:stream";
import type { ReadableStream } from "node:stream/web";
import { range, sum } from "d3-array";

/** Each turn's text ends with its place in its conversation. */
export async function recountTurns(exported: Response, acknowledged: Map<string, number>) {
  const stored = new Map<string, number[]>();
  for await (const line of createInterface(Readable.fromWeb(exported.body as ReadableStream))) {
    const { id, turns } = JSON.parse(line) as { id: string; turns: { content: string }[] };
    stored.set(id, [...(stored.get(id) ?? []), ...turns.map(({ content }) => Number(/(\d+)\.$/.exec(content)?.[1]))]);
  }
  return {
    lost: sum(acknowledged, ([id, turns]) => range(turns).filter((place) => !stored.get(id)?.includes(place)).length),
    doubled: sum(stored.values(), (places) => places.length - new Set(places).size),
    misplaced: sum(stored.values(), (places) => places.filter((place, index) => place !== index).length),
  };
}
