import { rollup, sum } from "d3-array";
import type { Connection } from "@/lib/server/db/connection";
import { findMiscounts } from "@/lib/server/tallies/recount";
import type { Client } from "../client";
import { recountTurns } from "../recount-turns";
import type { Load } from "./load";

/** Each counts rows that should not exist. */
const QUERIES = {
  "conversations not wholly classified": `"Conversation" c WHERE NOT EXISTS (
    SELECT FROM "Result" r WHERE r."conversationId" = c.id AND state = 'classified' AND jsonb_array_length(turns) = c."turnCount")`,
  "results whose flags were miscounted": `"Result" r WHERE "flagCount" <> (
    SELECT count(*) FROM "Flag" f WHERE f."runId" = r."runId" AND f."conversationId" = r."conversationId")`,
  "whole files not imported": `"Import" WHERE digest IS NOT NULL AND state <> 'done'`,
};

/** Compares what the server acknowledged with what it holds. Every count should be 0. */
export async function findFaults(owner: Client, database: Connection, { datasets, acknowledged }: Load) {
  const faults: Record<string, number> = {};
  const add = (name: string, found: number) => Object.assign(faults, { [name]: (faults[name] ?? 0) + found });
  const countOf = async (rows: string, ...values: string[]): Promise<number> =>
    (await database.query(`SELECT count(*)::int FROM ${rows}`, values)).rows[0].count;

  for (const source of ["files", "live"] as const) {
    const id = datasets[source];
    const turns = await recountTurns(await owner.call("GET", `/api/v1/datasets/${id}/export`), acknowledged[source]);
    add("turns lost", turns.lost);
    add("turns doubled", turns.doubled);
    add("turns out of order", turns.misplaced);

    const shown = await owner.json("GET", `/datasets/${id}`);
    const classified = await countOf(`"Result" WHERE "runId" = $1 AND state = 'classified'`, shown.currentRunId);
    const pairs = [
      [shown.turns, sum(acknowledged[source].values())],
      [shown.conversations, acknowledged[source].size],
      [shown.results.classified, classified],
    ];
    add("totals that differ from a recount", pairs.filter(([said, counted]) => said !== counted).length);
  }

  const keyOf = (verdict: Load["acknowledged"]["verdicts"][number]) =>
    [verdict.conversationId, verdict.turnIndex, verdict.value, verdict.note].join(" ");
  const stored = rollup((await database.query('SELECT * FROM "Verdict"')).rows, (same) => same.length, keyOf);
  add("verdicts lost", acknowledged.verdicts.filter((verdict) => !stored.has(keyOf(verdict))).length);
  add(
    "verdicts doubled",
    sum(stored.values(), (copies) => copies - 1),
  );

  for (const [name, rows] of Object.entries(QUERIES)) add(name, await countOf(rows));
  add("tallies that differ from a recount", (await findMiscounts()).length);
  return faults;
}

/** Damage for the end of a soak, by the fault that it must show as. A check that cannot fail proves nothing. */
export const DAMAGE = {
  "turns lost": `UPDATE "Turn" SET content = 'Ref 0-0.' WHERE index = 1`,
  "turns doubled": `UPDATE "Turn" SET content = 'Ref 0-0.' WHERE index = 2`,
  "verdicts lost": `DELETE FROM "Verdict" WHERE note = 'Verdict 0'`,
  "verdicts doubled": `INSERT INTO "Verdict" ("conversationId", "turnIndex", label, "userId", value, note)
    SELECT "conversationId", "turnIndex", label, "userId", value, note FROM "Verdict"`,
  "conversations not wholly classified": `DELETE FROM "Result" WHERE "conversationId" = (SELECT min(id) FROM "Conversation")`,
};
