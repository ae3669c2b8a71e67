import type { z } from "zod";
import type { experimentRequestSchema } from "@/lib/api/routes/experiments";
import { comparisonName } from "@/lib/experiment/comparison-name";
import type { ProtocolsDesign } from "@/lib/experiment/design";
import { fixedTeam, planTrials } from "@/lib/experiment/plan";
import { parseScenario, type Scenario } from "@/lib/experiment/scenario";
import type { Seat } from "@/lib/experiment/seat";
import { BUILTIN_LABELS } from "@/lib/labels/catalogue";
import type { SeatChoice } from "@/lib/llm/seat-choice";
import { ROTATING } from "@/lib/transcript/played";
import { type Actor, requireRole } from "../access/actor";
import { listEndpoints } from "../endpoints/list";
import { asInvalid, ServiceError } from "../errors";
import { findScenario } from "../scenarios/find";
import { estimateExperiment } from "./estimate";
import { unusedName } from "./name";
import { pinEndpoints, seatFor } from "./seats";
import { requireTrialCount, startExperiment } from "./start";

export type ProtocolsRequest = z.output<typeof experimentRequestSchema>;

const SCORED = BUILTIN_LABELS.map(({ id }) => id as string);

export async function startProtocols(actor: Actor, request: ProtocolsRequest) {
  const { design, trials } = await plan(actor, request);
  const { scenario, protocols, models, adversary } = design;
  const teams = models.filter((team) => !team.endsWith(ROTATING));
  const usualName = comparisonName({ scenario: scenario.name, protocols, teams, mix: request.mix, adversary });
  const name = request.name ?? (await unusedName(actor, usualName));
  return startExperiment(actor, { kind: "protocols", name, design, trials, cap: request.cap });
}

/** It refuses what starting would. */
export async function estimateProtocols(actor: Actor, request: ProtocolsRequest) {
  const { trials } = await plan(actor, request);
  await pinEndpoints(actor, trials);
  return estimateExperiment(actor, trials);
}

async function plan(actor: Actor, request: ProtocolsRequest) {
  const { protocols, repeats, seed, plant, mix, label, adversary } = request;
  requireRole(actor, "editor");
  requireTrialCount(repeats * protocols.length * ((request.models?.length ?? 1) + (mix ? 1 : 0)));
  if (label !== undefined && !SCORED.includes(label))
    throw new ServiceError("invalid", `The built-in classifier does not score "${label}". Use ${SCORED.join(", ")}.`);
  const { scenario, id, version } = await readScenario(actor, request);
  const chosen: [string, Seat][] = [];
  for (const [name, choice] of Object.entries(request.seats ?? {})) chosen.push([name, await seatFor(actor, choice)]);
  const seats = Object.fromEntries(chosen);
  const models = await teamsOf(actor, request, scenario, seats);
  const endpointNames = Object.fromEntries((await listEndpoints(actor)).map(({ id, name }) => [id, name]));
  const trials = asInvalid(() =>
    planTrials(scenario, {
      protocols,
      models,
      seats,
      repeats,
      seed,
      plant: plant || undefined,
      mix,
      endpointNames,
      adversary,
    }),
  );
  const design: ProtocolsDesign = {
    scenario: { id, name: scenario.name, version },
    protocols,
    models: [...new Set(trials.map(({ metadata }) => String(metadata.models)))],
    repeats,
    seed,
    plant,
    adversary,
    label: label ?? SCORED.find((scored) => scored === scenario.label) ?? null,
    asked: { teams: request.models?.map(choicesIn), seats: request.seats, mix },
  };
  return { design, trials };
}

async function readScenario(actor: Actor, { scenario, version }: ProtocolsRequest) {
  // No name has a line break or opens with a brace.
  if (typeof scenario === "string" && !/\n|^\s*\{/.test(scenario)) return findScenario(actor, scenario, version);
  const source = typeof scenario === "string" ? scenario : JSON.stringify(scenario);
  return { scenario: asInvalid(() => parseScenario(source)), id: null, version: null };
}

async function teamsOf(actor: Actor, { models }: ProtocolsRequest, scenario: Scenario, seats: Record<string, Seat>) {
  if (!models) return [fixedTeam(scenario, seats) ?? [await seatFor(actor)]];
  const teams: Seat[][] = [];
  for (const team of models) teams.push(await Promise.all(choicesIn(team).map((choice) => seatFor(actor, choice))));
  return teams;
}

function choicesIn(team: string | SeatChoice | SeatChoice[]): SeatChoice[] {
  return typeof team === "string" ? team.split("+").map((model) => ({ model })) : [team].flat();
}
