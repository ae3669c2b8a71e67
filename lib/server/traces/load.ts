import { orProblem, type Problem } from "@/lib/import/errors";
import { type ReceivedTrace, readTrace } from "@/lib/otlp/trace";
import { db } from "../db/client";

/** How much a loader remembers. One batch can touch many long conversations. */
const KEPT_CHARACTERS = 32 * 1024 ** 2;

type Version = { id: string; items: number };
type Read = ReceivedTrace | Problem;

const keyOf = ({ id, items }: Version) => `${items} ${id}`;

/** Reads one batch's traces, each as it stood when it had so many items. */
export class TraceLoader {
  private readonly kept = new Map<string, Read>();
  private characters = 0;

  constructor(private readonly datasetId: string) {}

  async load<Wanted extends Version>(wanted: Wanted[]): Promise<(Wanted & { trace: Read })[]> {
    const fetched = new Map<string, Read>();
    for (const row of await this.fetch(wanted.filter((each) => !this.kept.has(keyOf(each))))) {
      const trace = orProblem(0, () => readTrace(row.id, row.data));
      for (const text of row.data) this.characters += text.length;
      (this.characters < KEPT_CHARACTERS ? this.kept : fetched).set(keyOf(row), trace);
    }
    return wanted.map((each) => ({ ...each, trace: (this.kept.get(keyOf(each)) ?? fetched.get(keyOf(each))) as Read }));
  }

  private async fetch(wanted: Version[]): Promise<(Version & { data: string[] })[]> {
    if (wanted.length === 0) return [];
    return db().$queryRaw`
      SELECT id, items, ARRAY(
        SELECT data FROM "TraceItem" WHERE "datasetId" = ${this.datasetId} AND "traceId" = wanted.id
          AND position <= wanted.items ORDER BY position) AS data
      FROM unnest(${wanted.map(({ id }) => id)}::text[], ${wanted.map(({ items }) => items)}::int[]) AS wanted(id, items)`;
  }
}
