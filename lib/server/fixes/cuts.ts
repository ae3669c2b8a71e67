import type { FixQuery } from "@/lib/api/routes/fixes";
import { type Cut, cutBefore } from "@/lib/experiment/replay/cut";
import type { Actor } from "../access/actor";
import { loadEach } from "../conversations/load";
import { ServiceError } from "../errors";
import { findDataset, findScope } from "../query/dataset";
import { firstFlags } from "./first-flags";

/** The conversations to replay, each cut before its flag, and how many were left out on the way. */
export async function findCuts(actor: Actor, datasetId: string, query: FixQuery, newTurns = 1) {
  await findDataset(actor, datasetId, "editor");
  const { runId, datasetName } = await findScope(actor, datasetId, query.run);
  const { flags, total, leftOut } = await firstFlags(actor, { datasetId, runId }, query, query.conversation);
  if (!runId || total === 0)
    throw new ServiceError("invalid", "No flag of that label matches, so there is nothing to replay.");
  if (flags.length === 0)
    throw new ServiceError(
      "conflict",
      "Someone has still to read this blind in an open audit, and a replay would show them its flag. Try again once they have.",
    );
  const byId = new Map<string, Cut | undefined>();
  for await (const [id, conversation] of loadEach(flags.map(({ id }) => id)))
    byId.set(id, cutBefore(id, conversation, flags.find((flag) => flag.id === id)?.turn ?? 0, newTurns));
  const cuts = flags.flatMap(({ id }) => byId.get(id) ?? []);
  return { runId, datasetName, total, cuts, leftOut: { ...leftOut, unplayable: flags.length - cuts.length } };
}
