import clsx from "clsx";
import { useId } from "react";
import { Check } from "@/components/ui/check";
import { Section } from "@/components/ui/section";
import type { Settled } from "./settle";

interface Props {
  offered: Settled["offered"];
  chosen: string[];
  onChange: (chosen: string[]) => void;
}

export function ProtocolFields({ offered, chosen, onChange }: Props) {
  const id = useId();
  return (
    <Section
      title="Protocols"
      note="Each plays the same seeds, and is compared with the baseline, or else with the first that you chose."
    >
      <ul className="grid gap-x-8 gap-y-2 sm:grid-cols-2">
        {offered.map(({ name, title, does, whyNot }) => (
          <li key={name}>
            <Check
              aria-describedby={id + name}
              checked={chosen.includes(name)}
              disabled={Boolean(whyNot)}
              onChange={({ target }) =>
                onChange(target.checked ? [...chosen, name] : chosen.filter((each) => each !== name))
              }
            >
              <span className={clsx(whyNot ? "text-muted" : "font-medium")}>{title}</span>
              <code className="text-muted text-xs">{name}</code>
            </Check>
            <p id={id + name} className="pl-6 text-muted text-xs">
              {does} {whyNot && <i>{whyNot}</i>}
            </p>
          </li>
        ))}
      </ul>
    </Section>
  );
}
