import { plural } from "@/lib/display";
import { connect } from "../db/connection";
import { isServiceError } from "../errors";
import { KEY_VARIABLE, keyFile, knownKeys } from "./key";
import { isUnderCurrentKey, orLocked, seal, unseal, WHAT_TO_SET } from "./seal";

const SEALED_COLUMNS = [
  ["Dataset", "id", "maskKey"],
  ["EndpointKey", "endpointId", "value"],
  ["Monitor", "id", "webhookUrl"],
  ["Monitor", "id", "secret"],
] as const;

/**
 * Brings what is stored in the clear, or under an older key, under this process's key, if it has one. What it cannot
 * open stays as it is, and the result is then a warning.
 */
export async function resealSecrets(url: string): Promise<string | undefined> {
  const hasKey = knownKeys().length > 0;
  const client = await connect(url);
  let locked = 0;
  try {
    for (const [table, id, column] of SEALED_COLUMNS) {
      const { rows } = await client.query<{ id: string; stored: string }>(
        `SELECT "${id}" AS id, "${column}" AS stored FROM "${table}" WHERE "${column}" IS NOT NULL`,
      );
      for (const row of rows.filter(({ stored }) => !isUnderCurrentKey(stored))) {
        const text = orLocked(() => unseal(row.stored));
        if (isServiceError(text)) locked++;
        // A running server may have replaced the value since it was read.
        else if (hasKey)
          await client.query(`UPDATE "${table}" SET "${column}" = $1 WHERE "${id}" = $2 AND "${column}" = $3`, [
            seal(text),
            row.id,
            row.stored,
          ]);
      }
    }
  } finally {
    await client.end();
  }
  if (locked === 0) return undefined;
  const source = process.env[KEY_VARIABLE] ? KEY_VARIABLE : keyFile();
  const cause = hasKey ? `${source} holds a different one` : "it was given none";
  return `This process lacks the key to ${plural(locked, "saved secret")}: ${cause}. Nothing is lost, but what needs them will wait. ${WHAT_TO_SET}.`;
}
