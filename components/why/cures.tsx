import { CopyField } from "@/components/ui/copy-field";
import { cureCommand, curesFor } from "@/lib/experiment/cures";

export function Cures({ label }: { label: string }) {
  const cures = curesFor(label);
  if (cures.length === 0) return <p className="text-muted text-xs">No built-in protocol is aimed at this label.</p>;
  return (
    <details>
      <summary className="leading-6">
        <span className="font-medium">Cures to try:</span>{" "}
        <span className="text-muted">{cures.map(({ name }) => name.toLowerCase()).join(", or ")}</span>
      </summary>
      <ul className="mt-2 grid grid-cols-1 gap-x-12 gap-y-3 lg:grid-cols-2">
        {cures.map((cure) => (
          <li key={cure.protocol} className="space-y-1.5">
            <p>
              <b className="font-medium">{cure.name}.</b> {cure.does}
            </p>
            <CopyField label={`Command to try ${cure.name.toLowerCase()}`} value={cureCommand(cure)} />
          </li>
        ))}
      </ul>
      <p className="mt-2 text-muted text-xs">
        Whether one helps your agents is for the experiment to show. Each command plays a built-in scenario with and
        without the cure, on the model that <code>OPENAI_BASE_URL</code> and <code>TURNWISE_MODEL</code> name. Put your
        own scenario's file in its place, or add <code>--estimate</code> to see the size first.
      </p>
    </details>
  );
}
