import { outOf, replayAnswer } from "@/lib/experiment/replay/answer";
import { labelNamer } from "@/lib/labels/catalogue";
import { type Actor, systemActor } from "../../access/actor";
import { sql } from "../../db/client";
import type { Stored } from "../../db/stored";
import { hasFreshHeadline, headlineBasis, isBeingScored } from "../../experiments/headline-basis";
import { getScorecard } from "../../experiments/scorecard";
import { getFix } from "../../fixes/get";
import { listLabels } from "../../labels/list";
import { logError } from "../../log";

type Headline = NonNullable<Stored<"Experiment.headline">>;

/** Over an `Experiment`. One that has a report is listed with the report's answer. */
export const needsNewHeadline = sql`(kind <> 'protocols' OR design ->> 'adversary' IS NOT NULL)
  AND NOT ${hasFreshHeadline} AND NOT ${isBeingScored}`;

/** The result of a fix or a scorecard, to be stored, since working it out reads every conversation. */
export async function headlineOf({ id, kind }: { id: string; kind: string }, workspaceId: string): Promise<Headline> {
  const actor = systemActor(workspaceId);
  // First, so that a score which comes meanwhile has the headline made again.
  const basis = await headlineBasis(id);
  try {
    const text =
      kind === "replay" ? await fixHeadline(actor, id) : (await getScorecard(actor, id, { isEnding: true })).answer;
    return { ...basis, text };
  } catch (error) {
    // The experiment must still end, and its own page works the answer out afresh.
    logError(`could not sum up experiment ${id}`, error);
    return { ...basis, text: null };
  }
}

async function fixHeadline(actor: Actor, id: string): Promise<string | null> {
  const fix = await getFix(actor, id);
  if (!fix.difference) return null;
  const { verdict } = replayAnswer(fix, labelNamer(await listLabels(actor))(fix.design.label).toLowerCase(), true);
  return `${verdict} It was flagged in ${outOf(fix.original)} without the fix, and ${outOf(fix.fixed)} with it.`;
}
