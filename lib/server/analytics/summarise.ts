import { systemActor } from "../access/actor";
import { getDataset } from "../datasets/get";
import { isChanging } from "../datasets/status";
import { db, type Sql, sql } from "../db/client";
import { updateHeld } from "../jobs/lease";
import { type Claim, runTask } from "../jobs/task";
import { BIN } from "../query/dataset";
import { NO_FILTER } from "../query/selection";
import { afterQuiet } from "../tallies/fold";
import { driftLines } from "./drift/get";
import { datasetFindings } from "./findings/get";
import { labelInFocus } from "./overview/focus";
import { datasetRates } from "./overview/rates";
import { REST_FACTOR } from "./overview/store";
import { dropUnusableSummaries } from "./overview/stored";
import { whyItHappens } from "./why/get";

/** Makes what a dataset's page opens with once the dataset is at rest, so that nobody's first view has to. */
export function summariseNextDataset(signal?: AbortSignal): Promise<boolean> {
  return runTask(
    {
      table: "Summarising",
      due: sql`"dueAt" <= now() AND "restsUntil" <= now()`,
      order: sql`"dueAt"`,
      shownOn: null,
      work: summarise,
      // The page then makes them itself, and shows the fault.
      giveUp: (claim) => release(claim, sql`"dueAt" = NULL`),
    },
    signal,
  );
}

async function summarise(claim: Claim): Promise<void> {
  const [id] = claim.ids;
  const started = Date.now();
  const asked = await db().summarising.findUnique({ where: { id } });
  const found = await db().dataset.findUnique({ where: { id }, select: { workspaceId: true } });
  if (!asked || !found || found.workspaceId === BIN) {
    await db().summarising.deleteMany({ where: { id } });
    return;
  }
  await dropUnusableSummaries(id);
  const actor = systemActor(found.workspaceId);
  const dataset = await getDataset(actor, id);
  if (isChanging(dataset)) return release(claim, sql`"dueAt" = ${afterQuiet}`);

  const { classified, labels } = await datasetRates(actor, dataset);
  const focus = labelInFocus(labels);
  const charted = focus ?? labels[0]?.label;
  if (classified > 0) {
    await datasetFindings(actor, dataset);
    if (charted) await driftLines(actor, dataset, NO_FILTER, charted);
    if (focus) await whyItHappens(actor, dataset, NO_FILTER, focus);
  }
  // A change that came meanwhile has moved `dueAt`, and so leaves it due.
  await release(
    claim,
    sql`"dueAt" = nullif("dueAt", ${asked.dueAt?.toISOString()}::timestamptz),
      "restsUntil" = now() + ${REST_FACTOR * (Date.now() - started)} * interval '1 millisecond'`,
  );
}

async function release({ ids, leaseId }: Claim, change: Sql): Promise<void> {
  await updateHeld(
    { table: "Summarising", ids, leaseId },
    sql`${change}, attempts = 0, "leaseId" = NULL, "leaseUntil" = NULL`,
  );
}
