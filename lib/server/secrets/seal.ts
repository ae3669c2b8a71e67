import { isServiceError, ServiceError } from "../errors";
import { decrypt, encrypt } from "./cipher";
import { currentKey, derive, KEY_VARIABLE, knownKeys } from "./key";

const MARK = "sealed.1.";

export const WHAT_TO_SET = `Set ${KEY_VARIABLE}, for every web process and worker, to the key that was used: the variable's earlier value, or else the text of secret.key in the first server's data folder`;

/** It names the key, so that a wrong key is told from a damaged value. */
const prefixOf = (key: string) => `${MARK}${derive(key, "key id").toString("hex", 0, 4)}.`;

export function seal(text: string): string {
  const key = currentKey();
  return prefixOf(key) + encrypt(derive(key, "secrets"), Buffer.from(text)).toString("base64url");
}

/** `what` begins the sentence of the error. A value that was stored before secrets were encrypted comes back as it is. */
export function unseal(stored: string, what = "A saved secret"): string {
  if (!stored.startsWith(MARK)) return stored;
  const key = knownKeys().find((each) => stored.startsWith(prefixOf(each)));
  if (!key)
    throw new ServiceError("conflict", `${what} is encrypted with a key that this process lacks. ${WHAT_TO_SET}.`);
  try {
    return decrypt(derive(key, "secrets"), Buffer.from(stored.slice(prefixOf(key).length), "base64url")).toString();
  } catch {
    throw new ServiceError("conflict", `${what} is damaged, though ${KEY_VARIABLE} is right. Enter it again.`);
  }
}

export function isUnderCurrentKey(stored: string): boolean {
  const [key] = knownKeys();
  return key !== undefined && stored.startsWith(prefixOf(key));
}

/** Gives the refusal in place of the result, for callers that go on without the secret. */
export function orLocked<Value>(open: () => Value): Value | ServiceError {
  try {
    return open();
  } catch (error) {
    if (isServiceError(error)) return error;
    throw error;
  }
}
