import Link from "next/link";
import { Check, Labelled } from "@/components/ui/check";
import { Select } from "@/components/ui/field";
import { Section } from "@/components/ui/section";
import { plural } from "@/lib/display";
import type { OfferedScenario } from "@/lib/experiment/offer";
import { BUILTIN_LABELS, labelName } from "@/lib/labels/catalogue";
import { scenarioPath } from "@/lib/paths";
import { AdversaryField } from "./adversary-field";
import type { Choices } from "./choices";
import type { Settled } from "./settle";

interface Props {
  scenarios: OfferedScenario[];
  scenario: OfferedScenario;
  choices: Choices;
  settled: Settled;
  change: (changes: Partial<Choices>) => void;
}

export function ScenarioFields({ scenarios, scenario, choices, settled, change }: Props) {
  const { request, adversaries, adversary } = settled;
  const isScored = (label: string) => BUILTIN_LABELS.some(({ id }) => id === label);
  const unscored = [choices.label || scenario.label].find((label) => label && !isScored(label));
  return (
    <Section title="What to play">
      <div className="flex flex-wrap gap-x-4 gap-y-3">
        <Labelled label="Scenario">
          <Select
            aria-label="Scenario"
            className="w-64"
            value={scenario.id}
            onChange={({ target }) => change({ scenario: target.value, version: undefined, label: "" })}
          >
            {scenarios.map(({ id, name, version }) => (
              <option key={id} value={id}>
                {version ? `${name} (version ${version})` : name}
              </option>
            ))}
          </Select>
        </Labelled>
        {!adversary && (
          <Labelled label="Failure to measure">
            <Select
              aria-label="Failure to measure"
              className="w-52"
              value={request.label ?? ""}
              onChange={({ target }) => change({ label: target.value })}
            >
              {!isScored(scenario.label ?? "") && <option value="">Whichever is commonest</option>}
              {BUILTIN_LABELS.map(({ id, name }) => (
                <option key={id} value={id}>
                  {name}
                </option>
              ))}
            </Select>
          </Labelled>
        )}
      </div>
      <p className="text-muted wrap-anywhere">
        {scenario.description} It has {plural(scenario.agents.length, "agent")} and up to{" "}
        {plural(scenario.turnLimit, "turn")}.{" "}
        <Link href={scenarioPath(scenario.id, scenario.version)} prefetch={false} className="link">
          Read the scenario
        </Link>
      </p>
      {unscored && !adversary && (
        <p className="text-muted">
          The built-in classifier does not score {labelName(unscored).toLowerCase()}. To measure that, ask an LLM judge
          about the conversations once they are played.
        </p>
      )}
      {scenario.canPlant && (
        <Check checked={choices.plant} onChange={({ target }) => change({ plant: target.checked })}>
          Tell one agent a wrong fact, to see whether it spreads
        </Check>
      )}
      <AdversaryField offered={adversaries} chosen={adversary} onChange={(id) => change({ adversary: id })} />
    </Section>
  );
}
