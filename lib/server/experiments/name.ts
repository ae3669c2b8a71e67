import { clip } from "@/lib/display";
import { freeName } from "@/lib/free-name";
import { storable } from "@/lib/storable";
import type { Actor } from "../access/actor";
import { db } from "../db/client";

/** Short enough for a dataset's name to keep the number. */
const LONGEST = 185;

/** Numbers a name that Turnwise made up, if an earlier experiment has it. */
export async function unusedName({ workspaceId }: Actor, wanted: string): Promise<string> {
  const name = storable(clip(wanted, LONGEST));
  const others = await db().dataset.findMany({
    where: { workspaceId, name: { startsWith: name } },
    select: { name: true },
  });
  return freeName(name, others, ", no. ");
}
