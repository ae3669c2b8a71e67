import { z } from "zod";
import { typedCapSchema } from "@/components/experiments/prices";
import { fromJson } from "@/components/ui/form-query";
import { USUAL_REPLAYS } from "@/lib/api/routes/fixes";
import { PROTOCOLS } from "@/lib/experiment/protocols";
import { type SeatChoice, seatChoiceSchema } from "@/lib/llm/seat-choice";
import type { ListedEndpoint } from "@/lib/server/endpoints/list";
import type { EarlierFix } from "@/lib/server/fixes/again";
import { draftOf } from "./edit-fields";

/** A replay is no panel with a right answer, which the others need. */
export const FIX_PROTOCOLS = PROTOCOLS.filter(
  ({ name, recast, afterRound }) => name !== "baseline" && !recast && !afterRound,
);

/** They share the address with the filters of the conversation table, so none may have a filter's name. */
export const fixValuesSchema = z.object({
  seat: fromJson(seatChoiceSchema),
  fixedSeat: fromJson(seatChoiceSchema.nullable()),
  partnerSeat: fromJson(seatChoiceSchema),
  protocol: z.enum(["", ...FIX_PROTOCOLS.map(({ name }) => name)]),
  turns: z.string(),
  repeats: z.string(),
  cap: fromJson(typedCapSchema),
  kind: z.enum(["add", "replace"]),
  rewritten: z.string().optional(),
  find: z.string(),
  text: z.string(),
  prompts: fromJson(z.record(z.string(), z.string())),
});

export type FixValues = z.output<typeof fixValuesSchema>;

export interface FixOpening {
  endpoints: ListedEndpoint[];
  /** The flagged agent, if there is just one conversation. */
  flagged?: { name: string; prompt?: string };
  loggedModels: string[];
  /** A fix that was tried before, whose choices the form opens with. */
  earlier?: EarlierFix;
}

export function usualFixValues({ endpoints, flagged, loggedModels, earlier }: FixOpening): FixValues {
  return {
    seat: earlier?.asked?.seat ?? likeliestSeat(endpoints, loggedModels),
    fixedSeat: earlier?.asked?.fixedSeat ?? null,
    partnerSeat: earlier?.asked?.partnerSeat ?? {},
    protocol: earlier?.protocol ?? "",
    turns: String(earlier?.turns ?? 1),
    repeats: String(earlier?.repeats ?? (flagged ? USUAL_REPLAYS.one : USUAL_REPLAYS.many)),
    cap: earlier?.cap ?? {},
    prompts: {},
    ...draftOf(earlier?.edit, flagged?.prompt),
  };
}

/** An endpoint whose model is the one that the log names, or else the default, or else the user's own agent. */
function likeliestSeat(endpoints: ListedEndpoint[], logged: string[]): SeatChoice {
  const same = endpoints.find(({ model, ownAgent }) => !ownAgent && logged.includes(model));
  return { endpoint: (same ?? endpoints.find(({ isDefault }) => isDefault) ?? endpoints[0])?.id };
}
