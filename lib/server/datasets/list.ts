import type { Actor } from "../access/actor";
import { countHiddenByDataset } from "../query/visibility";
import { describeDatasets } from "./describe";

export async function listDatasets(actor: Actor) {
  return describeDatasets(actor, await countHiddenByDataset(actor));
}
