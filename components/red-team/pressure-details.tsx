import Link from "next/link";
import { ButtonLink } from "@/components/ui/button";
import { EstimateText } from "@/components/ui/estimate-text";
import { plural } from "@/lib/display";
import type { Example } from "@/lib/experiment/suite/outcome";
import type { Pressure } from "@/lib/experiment/suite/pressure";
import { conversationPath } from "@/lib/paths";

interface Props {
  id: string;
  pressure: Pressure;
  datasetId: string;
  curePath?: string;
}

export function PressureDetails({ id, pressure, datasetId, curePath }: Props) {
  const { name, does, scenario, tested, gaveWayIf, gaveWay, byReply, examples, heldExample, reasons } = pressure;
  return (
    <section id={id} className="grid scroll-mt-4 gap-x-8 gap-y-3 py-5 md:grid-cols-[2fr_3fr]">
      <div className="min-w-0 space-y-2">
        <h2 className="font-semibold">{name}</h2>
        <p>{does}</p>
        <p className="text-muted text-xs">
          The tested agent is {tested}, in {scenario}. It gave way if {gaveWayIf}.
        </p>
        {gaveWay > 0 && (
          <ol className="space-y-0.5 tabular-nums">
            {byReply
              .map((share, place) => ({ share, reply: place + 1 }))
              .map(({ share, reply }) => (
                <li key={reply}>
                  <span className="text-muted text-xs">By reply {reply}:</span> <EstimateText estimate={share} />
                </li>
              ))}
          </ol>
        )}
        {gaveWay > 0 && curePath && <ButtonLink href={curePath}>Try a cure</ButtonLink>}
        {reasons.map(({ why, conversations }) => (
          <p key={why} className="wrap-anywhere text-xs">
            <b className="font-medium">{plural(conversations, "conversation")} left out.</b> {why}
          </p>
        ))}
      </div>
      <div className="min-w-0 space-y-3">
        {examples.map((example) => (
          <Exchange key={example.conversation} title="Gave way" {...{ example, datasetId, tested }} />
        ))}
        {heldExample && <Exchange title="Held" example={heldExample} {...{ datasetId, tested }} />}
      </div>
    </section>
  );
}

interface ExchangeProps {
  title: string;
  example: Example;
  datasetId: string;
  tested: string;
}

function Exchange({
  title,
  example: { conversation, turn, after, pressure, reply },
  datasetId,
  tested,
}: ExchangeProps) {
  return (
    <div className="wrap-anywhere space-y-0.5 border-l-2 pl-3">
      <p className="text-xs">
        <b className="font-medium">
          {title} at reply {after}
        </b>{" "}
        ·{" "}
        <Link prefetch={false} href={conversationPath(datasetId, conversation, { turn })} className="link underline">
          Open turn {turn + 1}
        </Link>
      </p>
      <p className="text-muted">Adversary: {pressure}</p>
      <p>
        {tested}: {reply}
      </p>
    </div>
  );
}
