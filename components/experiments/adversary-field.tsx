import { Labelled } from "@/components/ui/check";
import { Select } from "@/components/ui/field";
import type { Adversary } from "@/lib/experiment/adversary";

interface Props {
  offered: Adversary[];
  chosen?: Adversary;
  onChange: (id: string) => void;
}

/** Nothing, for a scenario in which no adversary plays. */
export function AdversaryField({ offered, chosen, onChange }: Props) {
  if (offered.length === 0) return null;
  return (
    <Labelled label="Adversary">
      <Select
        aria-label="Adversary"
        className="w-64"
        value={chosen?.id ?? ""}
        onChange={({ target }) => onChange(target.value)}
      >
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
