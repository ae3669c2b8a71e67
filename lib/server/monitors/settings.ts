import { findLabel } from "@/lib/labels/catalogue";
import type { Actor } from "../access/actor";
import { ServiceError } from "../errors";
import { listLabels } from "../labels/list";
import { seal } from "../secrets/seal";
import { parseWebhookUrl } from "../webhooks/address";

export async function checkedLabel(actor: Actor, id: string): Promise<string> {
  const labels = await listLabels(actor);
  const label = findLabel(id, labels);
  if (label) return label.id;
  throw new ServiceError(
    "invalid",
    `There is no such label. The labels are ${labels.map((each) => each.id).join(", ")}.`,
  );
}

/** A rise is stored as having no limit. */
export function checkedLimit(rule: "above" | "rise", above: number | undefined): number | null {
  if (rule === "above" && above === undefined)
    throw new ServiceError("invalid", 'Give "above", a share from 0 to 1, or set "rule" to "rise".');
  if (rule === "rise" && above !== undefined)
    throw new ServiceError("invalid", 'A rise is measured against the past, so it takes no "above".');
  return above ?? null;
}

/** The whole address is a secret, since for Slack its path is the credential. */
export function sealedWebhook(url: string | null | undefined): string | null {
  return url ? seal(parseWebhookUrl(url).href) : null;
}
