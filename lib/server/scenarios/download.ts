import type { Actor } from "../access/actor";
import { recordActivity } from "../activity/record";
import { db } from "../db/client";
import { findScenario } from "./find";

export async function downloadScenario(actor: Actor, nameOrId: string, version?: number) {
  const { id, name, yaml } = await findScenario(actor, nameOrId, version);
  await recordActivity(actor, db(), "scenario.exported", { id, name });
  return { name, yaml };
}
