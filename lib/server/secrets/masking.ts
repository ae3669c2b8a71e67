import { randomBytes } from "node:crypto";
import { Masker } from "@/lib/mask/masker";
import { db } from "../db/client";
import { isServiceError, notFound, ServiceError } from "../errors";
import { derive } from "./key";
import { seal, unseal } from "./seal";

const RETRY_SECONDS = 30;

export interface Masking {
  masker: Masker;
  /** Encrypts an upload while it waits to be read. */
  uploadKey: Buffer;
}

/**
 * Makes the dataset's key at its first use. It is sealed, since with it anyone could try every phone number against a
 * placeholder. Call it outside any transaction.
 */
export async function maskingOf({ id, maskKey }: { id: string; maskKey: string | null }): Promise<Masking> {
  const key = unseal(maskKey ?? (await makeKey(id)), "This dataset's masking key");
  return { masker: new Masker(derive(key, "placeholders")), uploadKey: derive(key, "uploads") };
}

/** Without the key it answers 503, which tells a sender to keep its turns and try again. */
export async function maskerForSenders(dataset: { id: string; maskKey: string | null }): Promise<Masker> {
  try {
    return (await maskingOf(dataset)).masker;
  } catch (error) {
    const isLocked = isServiceError(error) && error.code === "conflict";
    throw isLocked ? new ServiceError("unavailable", error.message, RETRY_SECONDS) : error;
  }
}

async function makeKey(id: string): Promise<string> {
  const [made] = await db().$queryRaw<{ maskKey: string }[]>`
    UPDATE "Dataset" SET "maskKey" = coalesce("maskKey", ${seal(randomBytes(32).toString("hex"))})
    WHERE id = ${id} RETURNING "maskKey"`;
  if (!made) throw notFound("dataset");
  return made.maskKey;
}

/** Undefined unless the import is masked. */
export async function maskingOfImport(id: string): Promise<Masking | undefined> {
  const dataset = await db().dataset.findFirst({
    where: { imports: { some: { id, masked: true } } },
    select: { id: true, maskKey: true },
  });
  return dataset ? maskingOf(dataset) : undefined;
}
