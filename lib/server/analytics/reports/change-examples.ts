import type { z } from "zod";
import type { examplePlaceSchema, pinSchema } from "@/lib/api/routes/reports";
import { type Example, isSameTurn, type Place } from "@/lib/report/example";
import { splitBy, toUnit } from "@/lib/report/units";
import { type Actor, requireRole } from "../../access/actor";
import { notFound, ServiceError } from "../../errors";
import { withoutRejected } from "../../query/rulings";
import { changeExamples, withRemoved } from "../../query/saved-examples";
import { visibleCopies } from "../../query/visibility";
import { copyExample } from "./examples";
import { findVersion, type SavedVersion } from "./find";
import { findSummaries } from "./summaries";

const MOST_PINS = 20;

/** A pinned example comes first, and stays through refreshes. Unpinning takes it out of this version altogether. */
export async function pinExample(
  actor: Actor,
  reportId: string,
  { version, pinned, ...place }: z.infer<typeof pinSchema>,
): Promise<void> {
  const report = await findVersion(actor, reportId, version);
  requireRole(actor, "editor");
  const copy = await findCopy(actor, report, place);
  const standing = await withoutRejected([copy, ...report.examples]);
  if (pinned && !standing.includes(copy))
    throw new ServiceError("conflict", "Reviewers rejected this flag, so it cannot be an example.");
  // A rejected pin cannot be seen or unpinned, so it takes up no place.
  const unseenPins = report.examples.filter((each) => each.pinned && !standing.includes(each)).length;
  await changeExamples(report, (examples) => {
    if (!pinned) return examples.filter((each) => each.removed || !isSameTurn(each, place));
    const others = examples.filter((each) => !isSameTurn(each, place));
    const pins = others.filter((each) => each.pinned);
    if (pins.length - unseenPins >= MOST_PINS)
      throw new ServiceError("conflict", `A report can have ${MOST_PINS} pinned examples. Unpin one first.`);
    return [...pins, { ...copy, pinned }, ...others.filter((each) => !each.pinned)];
  });
}

/** Takes any example out of a version, and keeps it out of the versions made from that one. Pinning brings it back. */
export async function removeExample(
  actor: Actor,
  reportId: string,
  { version, ...place }: z.infer<typeof examplePlaceSchema>,
): Promise<void> {
  const report = await findVersion(actor, reportId, version);
  requireRole(actor, "editor");
  const copy = await findCopy(actor, report, place);
  await changeExamples(report, (examples) => withRemoved(examples, copy));
}

/** One that waits for the actor's blind reading is not found, since even an error would give its flag away. */
async function findCopy(actor: Actor, report: SavedVersion, place: Place): Promise<Example> {
  const saved = (await visibleCopies(actor, report.examples)).find((each) => isSameTurn(each, place));
  if (!saved) return copyFromSources(actor, report, place);
  const { removed: _, ...copy } = saved;
  return copy;
}

async function copyFromSources(
  actor: Actor,
  { sources, data: { spec } }: SavedVersion,
  place: Place,
): Promise<Example> {
  const [summary] = await findSummaries(actor, sources, spec, [place.conversationId]);
  if (!summary) throw notFound("conversation in this report");
  const speaker = summary.lanes[place.turn] ?? -1;
  const [group] = splitBy([{ ...toUnit(summary), speakers: [speaker] }], spec.by).keys();
  return { ...(await copyExample(actor, summary.source, place)), group };
}
