import { ADVERSARIES } from "@/lib/experiment/adversaries";
import { comparisonName } from "@/lib/experiment/comparison-name";
import { MOST_REPEATS } from "@/lib/experiment/limits";
import type { OfferedScenario } from "@/lib/experiment/offer";
import { BUILTIN_LABELS } from "@/lib/labels/catalogue";
import type { SeatChoice } from "@/lib/llm/seat-choice";
import type { ListedEndpoint } from "@/lib/server/endpoints/list";
import type { Choices } from "./choices";
import { endpointFor, priceSeats } from "./prices";

export type Settled = ReturnType<typeof settle>;

export function wholeNumber(text: string, least: number, most: number): number | undefined {
  return /^\d+$/.test(text) && Number(text) >= least && Number(text) <= most ? Number(text) : undefined;
}

/** What the choices come to on this scenario. One that does not fit is set aside, and comes back if it fits again. */
export function settle(choices: Choices, scenario: OfferedScenario, endpoints: ListedEndpoint[]) {
  const endpointOf = (seat: SeatChoice) => endpointFor(seat, endpoints);
  const isSeat = (name: string) => scenario.agents.some((agent) => agent.name === name);
  // By seats and not by the scenario's name, so that a copy is offered them too.
  const adversaries = ADVERSARIES.filter(({ tested, script }) => [tested, ...Object.keys(script)].every(isSeat));
  const adversary = adversaries.find(({ id }) => id === choices.adversary);
  const seats = new Map(Object.entries(choices.seats).filter(([name]) => isSeat(name)));
  const hasOwnAgent = [...seats.values()].some((seat) => endpointOf(seat)?.ownAgent);
  const offered = scenario.protocols.map(({ objection, ownAgentObjection, ...protocol }) => ({
    ...protocol,
    whyNot: objection
      ? `It does not fit this scenario: ${objection}.`
      : hasOwnAgent && ownAgentObjection && `It cannot reach your own agent: ${ownAgentObjection}.`,
  }));
  const protocols = [...new Set(choices.protocols)].flatMap(
    (name) => offered.find((each) => each.name === name && !each.whyNot) ?? [],
  );
  const open = scenario.agents.filter(({ name, model }) => !model && !seats.has(name));
  const guestModels = protocols.some(({ addsSpeaker }) => addsSpeaker) ? choices.models.slice(0, 1) : [];
  const models = open.length > 0 ? choices.models : guestModels;
  const whyNoMix = adversary
    ? "An adversary keeps its seat, so the models cannot take turns."
    : open.length < scenario.agents.length && "A seat below is fixed, so the models cannot take turns.";
  const mix = !whyNoMix && models.length > 1 && choices.mix;
  const [repeats, seed] = [wholeNumber(choices.repeats, 1, MOST_REPEATS), wholeNumber(choices.seed, 0, 1e6)];
  const label = [choices.label, scenario.label].find((wanted) => BUILTIN_LABELS.some(({ id }) => id === wanted));

  const fixed = scenario.agents.flatMap(({ name, model }) => seats.get(name) ?? (model ? { model } : []));
  const playing = [...models, ...fixed];
  const different = new Set(models.map((seat) => `${endpointOf(seat)?.id} ${seat.model ?? endpointOf(seat)?.model}`));
  const fault = [
    protocols.length === 0 && "Choose at least one protocol.",
    different.size < models.length &&
      (mix
        ? "A mixed team needs models that differ. Name another under “Who plays”."
        : "Two of the models are the same. Change one, or remove it."),
    repeats === undefined && `Repeats must be a whole number from 1 to ${MOST_REPEATS}.`,
    seed === undefined && "The first seed must be a whole number, up to a million.",
  ].find((each) => each !== false);
  return {
    ...{ offered, seats, open, models, whyNoMix, adversaries, adversary, fault },
    teams: Math.max(1, models.length) + Number(mix),
    destinations: [...new Set(playing.flatMap((seat) => endpointOf(seat)?.baseUrl ?? []))],
    pricing: priceSeats(playing, endpoints),
    usualName: comparisonName({
      scenario: scenario.name,
      protocols: protocols.map(({ name }) => name),
      teams: models.map((seat) => seat.model ?? endpointOf(seat)?.model ?? ""),
      mix,
      adversary: adversary?.id,
    }),
    request: {
      scenario: scenario.id,
      version: scenario.version ?? undefined,
      protocols: protocols.map(({ name }) => name),
      models: models.length > 0 ? models : undefined,
      seats: Object.fromEntries(seats),
      plant: scenario.canPlant && choices.plant,
      adversary: adversary?.id,
      ...{ mix, label, repeats: repeats ?? 1, seed },
    },
  };
}
