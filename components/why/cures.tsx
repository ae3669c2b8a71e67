import { curePath } from "@/components/experiments/choices";
import { ButtonLink } from "@/components/ui/button";
import { curesFor } from "@/lib/experiment/cures";

export function Cures({ label, canEdit }: { label: string; canEdit: boolean }) {
  const cures = curesFor(label);
  if (cures.length === 0) return <p className="text-muted text-xs">No built-in protocol is aimed at this label.</p>;
  return (
    <div className="space-y-2">
      <h3 className="font-medium">Cures to try</h3>
      <ul className="grid grid-cols-1 gap-x-12 gap-y-3 sm:grid-cols-2 lg:grid-cols-3">
        {cures.map((cure) => {
          const { name, title, does } = cure.protocol;
          return (
            <li key={name} className="space-y-1">
              {canEdit ? <ButtonLink href={curePath(cure, label)}>Try {title.toLowerCase()}</ButtonLink> : title}
              <p className="text-muted text-xs">{does}</p>
            </li>
          );
        })}
      </ul>
      <p className="text-muted text-xs">
        Whether one helps is for an experiment to show.{" "}
        {canEdit
          ? "Each button fills in one that plays a built-in scenario with and without the cure. You see its cost before it starts, and can choose your own scenario."
          : "An editor can start one."}
      </p>
    </div>
  );
}
