import { orLocked, unseal } from "../secrets/seal";
import type { Monitor } from "./find";

/** Null if it has none, and the refusal if this process lacks the key. The result must not leave the server. */
export function openWebhook({ webhookUrl, secret }: Pick<Monitor, "webhookUrl" | "secret">) {
  if (!webhookUrl) return null;
  return orLocked(() => ({ url: unseal(webhookUrl, "The webhook"), secret: unseal(secret, "The webhook") }));
}
