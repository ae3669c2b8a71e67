import { db, type Transaction } from "../db/client";
import { seal, unseal } from "../secrets/seal";

// The only code that reads or writes a saved key. Backups leave its table out.

interface Addressed {
  id: string;
  baseUrl: string;
}

/** A key is given out only for the address that it was saved with. */
export async function readKey({ id: endpointId, baseUrl }: Addressed): Promise<string | undefined> {
  const saved = await db().endpointKey.findFirst({ where: { endpointId, baseUrl } });
  return saved ? unseal(saved.value, "The endpoint's API key") : undefined;
}

/** With no key, the saved one stays if the address has. With null, it is forgotten. */
export async function writeKey(tx: Transaction, { id: endpointId, baseUrl }: Addressed, key?: string | null) {
  const stays = key !== null && !key;
  await tx.endpointKey.deleteMany({ where: { endpointId, baseUrl: stays ? { not: baseUrl } : undefined } });
  if (key) await tx.endpointKey.create({ data: { endpointId, baseUrl, value: seal(key) } });
}
