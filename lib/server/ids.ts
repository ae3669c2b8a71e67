import { createHash, randomBytes } from "node:crypto";

export function newId(): string {
  return randomBytes(10).toString("hex");
}

/** Starts with the time, so that rows written together lie together in every index. */
export function newTimedId(): string {
  return Date.now().toString(16).padStart(11, "0") + newId().slice(0, 13);
}

export function newSecret(): string {
  return randomBytes(32).toString("base64url");
}

/** Secrets are long and random, so a fast hash is enough. */
export function hashSecret(secret: string): string {
  return createHash("sha256").update(secret).digest("hex");
}
