import Link from "next/link";
import { EstimateText } from "@/components/ui/estimate-text";
import { Section, TableScroll } from "@/components/ui/section";
import { count } from "@/lib/display";
import { datasetPath } from "@/lib/paths";
import type { Arm } from "@/lib/server/experiments/arms";
import { wilson } from "@/lib/stats/intervals";

export function ArmTable({ arms, datasetId, isDone }: { arms: Arm[]; datasetId: string; isDone: boolean }) {
  const completes = isDone && arms.some(({ refereed }) => refereed > 0);
  const fails = arms.some(({ failed }) => failed > 0);
  const headings = ["Protocol", "Models", "Played", fails && "Failed", completes && "Task completed"];
  return (
    <Section
      title="What was played"
      note={
        completes &&
        "A cure is little use if the task no longer gets done. The scenario's own rule decides that. Intervals are 95%."
      }
    >
      <TableScroll label="Conversations by protocol and model">
        <table className="data-table">
          <thead>
            <tr>
              {headings.map(
                (heading) =>
                  heading && (
                    <th key={heading} scope="col">
                      {heading}
                    </th>
                  ),
              )}
            </tr>
          </thead>
          <tbody>
            {arms.map(({ protocol, models, planned, played, failed, refereed, completed }) => (
              <tr key={`${protocol} ${models}`} className="align-baseline">
                <th scope="row">{protocol}</th>
                <td>{models}</td>
                <td className="whitespace-nowrap">
                  <Link
                    href={datasetPath(datasetId, { "meta.protocol": protocol, "meta.models": models })}
                    prefetch={false}
                    className="link"
                  >
                    {count(played)} of {count(planned)}
                  </Link>
                </td>
                {fails && <td>{count(failed)}</td>}
                {completes && (
                  <td>
                    <EstimateText estimate={wilson(completed, refereed)} />
                  </td>
                )}
              </tr>
            ))}
          </tbody>
        </table>
      </TableScroll>
    </Section>
  );
}
