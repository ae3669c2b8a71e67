import type { Role } from "@/lib/roles";
import { db } from "../db/client";
import { sharedRead } from "../db/shared-read";
import { notFound, ServiceError } from "../errors";
import { type Actor, requireRole } from "./actor";

/** The holder of an ingest token. It has no role, so the type check keeps it from every verb that takes an `Actor`. */
export interface Sender {
  workspaceId: string;
  /** The one dataset that it may write to. */
  ingestsTo: string;
}

export function isSender(caller: Actor | Sender): caller is Sender {
  return "ingestsTo" in caller;
}

/** `findDataset` for the verbs that an ingest token may call. `needed` is the role that a member must have. */
export async function findDatasetToSendTo(caller: Actor | Sender, id: string, needed: Role = "editor") {
  if (isSender(caller) && id !== caller.ingestsTo)
    throw new ServiceError("forbidden", "This ingest token is for another dataset.");
  const where = { id, workspaceId: caller.workspaceId };
  const dataset = await sharedRead(["dataset", where], () => db().dataset.findFirst({ where }));
  if (!dataset) throw notFound("dataset");
  if (!isSender(caller)) requireRole(caller, needed);
  return dataset;
}
