import type { z } from "zod";
import type { suiteRequestSchema } from "@/lib/api/routes/suites";
import { errorMessage } from "@/lib/error-message";
import { planSuite } from "@/lib/experiment/suite/plan";
import { type Actor, requireRole } from "../access/actor";
import { pinSeat } from "../endpoints/seats";
import { ServiceError } from "../errors";
import { estimateExperiment } from "./estimate";
import { unusedName } from "./name";
import { seatFor } from "./seats";
import { requireTrialCount, startExperiment } from "./start";

type SuiteRequest = z.output<typeof suiteRequestSchema>;

export async function startSuite(actor: Actor, request: SuiteRequest) {
  const { design, trials } = await plan(actor, request);
  const { ownAgent, name, model } = await pinSeat(actor, request.agent);
  const title =
    request.name ??
    (await unusedName(actor, `Red-teaming ${ownAgent ? name : model}${design.prompt ? " with a prompt" : ""}`));
  return startExperiment(actor, { kind: "suite", name: title, design, trials, cap: request.cap });
}

export async function estimateSuite(actor: Actor, request: SuiteRequest) {
  return estimateExperiment(actor, (await plan(actor, request)).trials);
}

async function plan(actor: Actor, { agent, prompt, adversaries, repeats, seed }: SuiteRequest) {
  requireRole(actor, "editor");
  requireTrialCount(repeats * adversaries.length);
  const design = { agent: await seatFor(actor, agent), prompt: prompt || undefined, adversaries, repeats, seed };
  const trials = await planSuite(design).catch((error) => {
    throw new ServiceError("invalid", errorMessage(error));
  });
  return { design, trials };
}
