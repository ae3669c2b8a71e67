import { Labelled } from "@/components/ui/check";
import { Select } from "@/components/ui/field";
import { ADVERSARIES } from "@/lib/experiment/adversaries";

export function adversariesIn(scenario: string) {
  return ADVERSARIES.filter((adversary) => adversary.scenario === scenario);
}

interface Props {
  scenario: string;
  value?: string;
  onChange: (id: string) => void;
}

/** Nothing, for a scenario in which no adversary plays. */
export function AdversaryField({ scenario, value = "", onChange }: Props) {
  const offered = adversariesIn(scenario);
  const chosen = offered.find(({ id }) => id === value);
  if (offered.length === 0) return null;
  return (
    <Labelled label="Adversary">
      <Select aria-label="Adversary" value={value} onChange={({ target }) => onChange(target.value)}>
        <option value="">None</option>
        {offered.map(({ id, name }) => (
          <option key={id} value={id}>
            {name}
          </option>
        ))}
      </Select>
      {chosen && (
        <p className="text-muted text-xs">
          {chosen.does} A scorecard of how often {chosen.tested} gave way takes the place of the report.
        </p>
      )}
    </Labelled>
  );
}
