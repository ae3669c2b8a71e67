import { isDeepStrictEqual } from "node:util";
import { maskPath } from "@/lib/import/conversations/masked";
import type { Mapping } from "@/lib/import/mapping";
import type { Masker } from "@/lib/mask/masker";
import { db } from "../db/client";
import { isServiceError, ServiceError } from "../errors";
import { type Masking, maskingOfImport } from "../secrets/masking";

/** What is stored about an upload beside its bytes. A mapping must match the file as it is, so it cannot be masked. */
export function maskDetails(
  masker: Masker,
  details: { filename: string; tags?: Record<string, string>; mapping?: Mapping },
) {
  if (!isDeepStrictEqual(masker.value(details.mapping), details.mapping))
    throw new ServiceError(
      "invalid",
      "The fields or speakers that you named hold a value that is to be masked, and they would be stored. Mask the file with `turnwise convert --mask`, and upload the result.",
    );
  return { filename: maskPath(masker, details.filename), tags: masker.value(details.tags) };
}

/** A worker that lacks the key says why, and gives the attempt back. The file is claimed again once the lease ends. */
export async function maskingOrWait(id: string, leaseId: string): Promise<Masking | undefined | "wait"> {
  try {
    return await maskingOfImport(id);
  } catch (error) {
    if (!isServiceError(error)) throw error;
    const obstacle = error.message.replace(/^This/, "this").replace(/\.$/, "");
    await db().import.updateMany({ where: { id, leaseId }, data: { obstacle, attempts: { decrement: 1 } } });
    return "wait";
  }
}
