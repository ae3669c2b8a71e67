import Link from "next/link";
import { HeldUp } from "@/components/ui/held-up";
import { plural } from "@/lib/display";
import { connectPath } from "@/lib/paths";
import type { DatasetDetail } from "@/lib/server/datasets/get";

/** On a live dataset it is always there, so that the page does not jump as turns come and are scored. */
export function LiveStatus({ dataset, canEdit }: { dataset: DatasetDetail; canEdit: boolean }) {
  const { id, imports, waitingTurns, busy, obstacle } = dataset;
  const isLive = imports.some((file) => file.lastTurnAt);
  if (!isLive && (busy || waitingTurns === 0)) return null;
  return (
    <div>
      <p className="text-muted tabular-nums">
        {isLive && "Live turns show here as they come. "}
        {isLive && canEdit && (
          <>
            <Link href={connectPath(id)} prefetch={false} className="link">
              Connect more agents
            </Link>
            {". "}
          </>
        )}
        {waitingTurns > 0 && `Classifying ${plural(waitingTurns, "new turn")}.`}
      </p>
      {!busy && !dataset.experiment?.why && <HeldUp by={obstacle} />}
    </div>
  );
}
