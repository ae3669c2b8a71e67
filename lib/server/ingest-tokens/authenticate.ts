import type { Sender } from "../access/sender";
import { db } from "../db/client";
import { sharedRead } from "../db/shared-read";
import { hashSecret } from "../ids";

/** A member's token starts with `tw_`. */
export const INGEST_PREFIX = "twi_";

export async function findSender(token: string | undefined): Promise<Sender | null> {
  if (!token?.startsWith(INGEST_PREFIX)) return null;
  const hash = hashSecret(token);
  const [sender] = await sharedRead(
    ["sender", hash],
    () => db().$queryRaw<Sender[]>`
    SELECT d."workspaceId", d.id AS "ingestsTo"
    FROM "IngestToken" t JOIN "Dataset" d ON d.id = t."datasetId" WHERE t.hash = ${hash}`,
  );
  return sender ?? null;
}
