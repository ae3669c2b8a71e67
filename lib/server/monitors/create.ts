import type { z } from "zod";
import { monitorSchema } from "@/lib/api/routes/monitors";
import type { Actor } from "../access/actor";
import { db } from "../db/client";
import { ServiceError } from "../errors";
import { newId } from "../ids";
import { findDataset } from "../query/dataset";
import { seal } from "../secrets/seal";
import { newWebhookSecret } from "../webhooks/sign";
import { checkedLabel, checkedLimit, sealedWebhook } from "./settings";

const MOST_MONITORS = 50;

/** `origin` is where the caller reaches this server, for the links that a webhook gets. */
export async function createMonitor(
  actor: Actor,
  datasetId: string,
  input: z.input<typeof monitorSchema>,
  origin = "",
) {
  await findDataset(actor, datasetId, "editor");
  const { label, rule, above, webhookUrl, ...rest } = monitorSchema.parse(input);
  if ((await db().monitor.count({ where: { datasetId } })) >= MOST_MONITORS)
    throw new ServiceError("conflict", `A dataset can have ${MOST_MONITORS} monitors. Delete one first.`);
  const secret = newWebhookSecret();
  const { id } = await db().monitor.create({
    data: {
      ...rest,
      id: newId(),
      datasetId,
      label: await checkedLabel(actor, label),
      above: checkedLimit(rule, above),
      webhookUrl: sealedWebhook(webhookUrl),
      secret: seal(secret),
      origin,
    },
    select: { id: true },
  });
  return { id, secret };
}
