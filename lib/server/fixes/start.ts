import type { FixQuery, FixRequest } from "@/lib/api/routes/fixes";
import { plural } from "@/lib/display";
import { errorMessage } from "@/lib/error-message";
import { cautionsFor } from "@/lib/experiment/replay/cautions";
import { LEFT_OUT, type LeftOutReason, type ReplayDesign } from "@/lib/experiment/replay/design";
import { changesAnything, missingPrompts, planReplays, type ReplaySettings } from "@/lib/experiment/replay/plan";
import type { Seat } from "@/lib/experiment/seat";
import { checkTrial } from "@/lib/experiment/seating";
import type { Trial } from "@/lib/experiment/trial";
import { labelNamer } from "@/lib/labels/catalogue";
import type { Actor } from "../access/actor";
import { listEndpoints } from "../endpoints/list";
import { ServiceError } from "../errors";
import { estimateExperiment } from "../experiments/estimate";
import { unusedName } from "../experiments/name";
import { seatFor } from "../experiments/seats";
import { requireTrialCount, startExperiment } from "../experiments/start";
import { listLabels } from "../labels/list";
import { findCuts } from "./cuts";
import { scoringOf } from "./scoring";

export async function estimateFix(actor: Actor, datasetId: string, query: FixQuery, request: FixRequest) {
  const { design, trials, sources, missing, objection } = await planFix(actor, datasetId, query, request);
  return {
    sources,
    leftOut: design.leftOut,
    missingPrompts: missing,
    cautions: design.cautions,
    objection: objection ?? null,
    estimate: trials.length > 0 ? await estimateExperiment(actor, trials) : null,
  };
}

export async function startFix(actor: Actor, datasetId: string, query: FixQuery, request: FixRequest) {
  const { design, trials, objection, setup, datasetName, sources } = await planFix(actor, datasetId, query, request);
  if (objection) throw new ServiceError("invalid", objection);
  const label = labelNamer(await listLabels(actor))(query.label).toLowerCase();
  // It does not say which, since an audit may hide that a conversation was flagged.
  const replayed = `${plural(sources, "conversation")} of ${datasetName}`;
  const name = await unusedName(actor, `A fix for ${label} in ${replayed} (${changesIn(design)})`);
  return startExperiment(actor, { kind: "replay", name, design, trials, cap: request.cap, scoring: setup });
}

async function planFix(actor: Actor, datasetId: string, query: FixQuery, request: FixRequest) {
  const { edit, protocol, repeats, turns, seat, fixedSeat, partnerSeat } = request;
  const { cuts, runId, datasetName, ...found } = await findCuts(actor, datasetId, query, turns);
  if (edit?.kind === "rewrite" && cuts.length > 1)
    throw new ServiceError("invalid", "Prompts differ between conversations, so add text or replace a passage.");
  const settings = await settle(actor, request);
  if (cuts.length > 0) requireTrialCount(2 * repeats * cuts.length);
  const { kept, trials, leftOut } = planReplays(cuts, settings);
  const { setup, cautions } = await scoringOf(datasetId, runId, query.label);

  const endpoints = await listEndpoints(actor);
  const nameOf = ({ endpointId, model, own }: Seat) => {
    const endpoint = endpoints.find(({ id }) => id === endpointId)?.name;
    return own ? `your agent “${endpoint}”` : `${model} on “${endpoint}”`;
  };
  const early: Partial<Record<LeftOutReason, number>> = found.leftOut;
  const design: ReplayDesign = {
    ...{ datasetId, runId, label: query.label, edit, protocol, repeats, turns },
    models: { original: nameOf(settings.seat), fixed: nameOf(settings.fixedSeat ?? settings.seat) },
    leftOut: (Object.keys(LEFT_OUT) as LeftOutReason[])
      .map((reason) => ({ reason, count: early[reason] ?? leftOut.filter((each) => each === reason).length }))
      .filter(({ count }) => count > 0),
    cautions: [...cautionsFor(kept.length > 0 ? kept : cuts, settings), ...cautions],
    asked: { seat, fixedSeat, partnerSeat, filters: kept.length > 1 ? inAddress(query) : undefined },
  };
  const missing = missingPrompts(cuts, settings);
  const fault = faultIn(trials.slice(0, 2 * kept.length));
  const objection =
    fault ??
    (kept.length === 0
      ? whyNone(
          design,
          missing.map(({ agent }) => agent),
        )
      : kept.some((cut) => changesAnything(cut, settings))
        ? undefined
        : "Nothing differs between the two sides yet. Edit the prompt, or choose a protocol or another model.");
  return { design, trials: fault ? [] : trials, sources: kept.length, missing, objection, setup, datasetName };
}

async function settle(
  actor: Actor,
  { edit, protocol, prompts, repeats, turns, ...seats }: FixRequest,
): Promise<ReplaySettings> {
  const seat = await seatFor(actor, seats.seat);
  const fixedSeat = seats.fixedSeat && (await seatFor(actor, seats.fixedSeat));
  if (edit && (fixedSeat ?? seat).own)
    throw new ServiceError(
      "invalid",
      "Your own agent keeps its own prompt. Change it there, save that version as another endpoint, and seat it with the fix.",
    );
  const partnerSeat = turns > 1 && (seats.partnerSeat || seat.own) ? await seatFor(actor, seats.partnerSeat) : seat;
  return { edit, protocol, prompts, repeats, seat, fixedSeat, partnerSeat };
}

/** Several fixes are tried on one failure, and their names should tell them apart. */
function changesIn({ edit, protocol, models }: ReplayDesign): string {
  return [edit && "edited prompt", protocol, models.fixed !== models.original && "another model"]
    .filter(Boolean)
    .join(", ");
}

function inAddress({ metadata, bounds, sort, order, page, ...filters }: FixQuery): Record<string, string> {
  const given = Object.entries(filters).filter(([, value]) => value !== undefined);
  return Object.fromEntries(given.map(([name, value]) => [name, String(value)]));
}

function faultIn(trials: Trial[]): string | undefined {
  try {
    trials.forEach(checkTrial);
  } catch (error) {
    return errorMessage(error);
  }
}

function whyNone({ leftOut }: ReplayDesign, unprompted: string[]): string {
  const reasons = leftOut.map(({ reason }) => reason).filter((reason) => reason !== "sample");
  return reasons.includes("prompt")
    ? `The log has no prompt for ${unprompted.join(", ")}. Give each prompt as it was.`
    : `Nothing can be replayed: each conversation is ${reasons.map((reason) => LEFT_OUT[reason]).join(", or ")}.`;
}
