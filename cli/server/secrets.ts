import { isServiceError } from "@/lib/server/errors";
import { currentKey, KEY_VARIABLE, keyFile, knownKeys } from "@/lib/server/secrets/key";
import { resealSecrets } from "@/lib/server/secrets/reseal";
import { orLocked } from "@/lib/server/secrets/seal";

/** For a server, or a restore. `isShared` if processes with other data folders could use the database too. */
export async function secureSecrets(url: string, isShared: boolean): Promise<void> {
  // First, so that a process which lacks the database's key does not make a second one.
  const locked = await resealSecrets(url);
  if (locked) return console.error(locked);
  const key = orLocked(currentKey);
  if (isServiceError(key)) return console.error(key.message);
  await resealSecrets(url);
  if (isShared && !process.env[KEY_VARIABLE])
    console.error(
      `Secrets are encrypted with the key in ${keyFile()}. If that folder is not kept, or another machine or container uses this database, set ${KEY_VARIABLE} to the file's text for every process.`,
    );
}

/** A lone worker makes no key, since the web app would not have it. */
export async function checkWorkerKey(url: string): Promise<void> {
  const locked = await resealSecrets(url);
  if (locked) console.error(locked);
  else if (knownKeys().length === 0)
    console.error(
      `This worker has no key for saved model keys, webhooks or masked uploads. Set ${KEY_VARIABLE} to the web server's value, or else to the text of secret.key in its data folder.`,
    );
}
