import { Plus, X } from "lucide-react";
import { SeatPicker } from "@/components/endpoints/seat-picker";
import { Button } from "@/components/ui/button";
import { Check } from "@/components/ui/check";
import { Section } from "@/components/ui/section";
import type { OfferedScenario } from "@/lib/experiment/offer";
import type { SeatChoice } from "@/lib/llm/seat-choice";
import type { ListedEndpoint } from "@/lib/server/endpoints/list";
import type { Choices } from "./choices";
import type { Settled } from "./settle";

const MOST_MODELS = 10;

interface Props {
  agents: OfferedScenario["agents"];
  endpoints: ListedEndpoint[];
  settled: Settled;
  change: (changes: Partial<Choices>) => void;
}

export function SeatFields({ agents, endpoints, settled, change }: Props) {
  const { models, seats, open, whyNoMix, adversary, request } = settled;
  const unused = endpoints.find(
    ({ id, name, ownAgent, isDefault }) =>
      !ownAgent && !models.some(({ endpoint }) => (endpoint ? [id, name].includes(endpoint) : isDefault)),
  );
  const withAnother = [...models, unused ? { endpoint: unused.id } : {}];
  const seat = (name: string, choice?: SeatChoice) => {
    const others = [...seats].filter(([seated]) => seated !== name);
    change({ seats: Object.fromEntries(choice ? [...others, [name, choice]] : others) });
  };
  const usual = models.length > 1 ? "each model in turn" : "the model above";
  return (
    <Section
      title="Who plays"
      note="Any seat can have a model of its own, or be your own agent, once that is saved in Settings."
    >
      {models.map((model, place) => {
        const label = models.length > 1 ? `Model ${place + 1}` : "Model";
        return (
          <div key={place} className="flex items-end gap-2">
            <SeatPicker
              modelsOnly
              label={label}
              endpoints={endpoints}
              value={model}
              onChange={(choice) => change({ models: models.with(place, choice) })}
            />
            {models.length > 1 && (
              <Button
                tone="quiet"
                aria-label={`Remove ${label}`}
                onClick={() => change({ models: models.toSpliced(place, 1) })}
              >
                <X />
              </Button>
            )}
          </div>
        );
      })}
      {open.length > 0 && models.length < MOST_MODELS && (
        <Button onClick={() => change({ models: withAnother })}>
          <Plus /> Add a model to compare
        </Button>
      )}
      <div>
        <Check
          checked={request.mix}
          disabled={Boolean(whyNoMix)}
          onChange={({ target }) => change({ mix: target.checked, models: models.length > 1 ? models : withAnother })}
        >
          Compare a team on one model with a mixed team
        </Check>
        <p className="pl-6 text-muted text-xs">
          {whyNoMix ||
            "Each model plays alone, and then they take the seats in turn, to see if they share blind spots."}
        </p>
      </div>
      <ul aria-label="Seats" className="divide-y border-y">
        {agents.map(({ name, role, model }) => {
          const choice = seats.get(name);
          return (
            <li key={name} className="flex items-end justify-between gap-2 py-1.5 wrap-anywhere">
              {choice ? (
                <SeatPicker
                  label={`${name}, the ${role}`}
                  endpoints={endpoints}
                  value={choice}
                  onChange={(next) => seat(name, next)}
                />
              ) : (
                <p className="min-w-0 self-center">
                  <b className="font-medium">
                    {name}, the {role}
                  </b>{" "}
                  <span className="text-muted">
                    {adversary?.script[name] && "is the adversary, and after its script "}plays on{" "}
                    {model ? `${model}, as the scenario says` : usual}.
                  </span>
                </p>
              )}
              <Button
                tone="quiet"
                aria-label={`${choice ? "Reset" : "Change"} the seat of ${name}`}
                onClick={() => seat(name, choice ? undefined : {})}
              >
                {choice ? "Reset" : "Change"}
              </Button>
            </li>
          );
        })}
      </ul>
    </Section>
  );
}
