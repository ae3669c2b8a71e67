import { hkdfSync, randomBytes } from "node:crypto";
import { closeSync, fsyncSync, linkSync, mkdirSync, openSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { errorMessage } from "@/lib/error-message";
import { dataFolder } from "../data-folder";
import { ServiceError } from "../errors";
import { newId } from "../ids";

export const KEY_VARIABLE = "TURNWISE_SECRET_KEY";
const SHORTEST_KEY = 32;

export const keyFile = () => join(/*turbopackIgnore: true*/ dataFolder(), "secret.key");

/** A key for one purpose, which says nothing of the key that it came from. */
export function derive(key: string | Buffer, purpose: string): Buffer {
  return Buffer.from(hkdfSync("sha256", key, "", `turnwise ${purpose}`, 32));
}

/** The first encrypts, and all decrypt. Read each time, since another process may only just have made the file. */
export function knownKeys(): string[] {
  const given = process.env[KEY_VARIABLE];
  const text = given || readKeyFile();
  if (text === undefined) return [];
  const keys = text.split(",").map((key) => key.trim());
  if (keys.every((key) => key.length >= SHORTEST_KEY)) return keys;
  const place = given ? KEY_VARIABLE : `${keyFile()}, which stands in for ${KEY_VARIABLE},`;
  throw new ServiceError(
    "conflict",
    `${place} must hold a key of at least ${SHORTEST_KEY} characters, or several with commas between. Make one with: openssl rand -hex 32`,
  );
}

/** Makes the data folder's key if there is no other. */
export function currentKey(): string {
  const [key] = knownKeys();
  if (key) return key;
  try {
    makeKeyFile();
    return readFileSync(/*turbopackIgnore: true*/ keyFile(), "utf8").trim();
  } catch (error) {
    throw new ServiceError(
      "conflict",
      `There is no key to encrypt secrets with, and none could be saved (${errorMessage(error)}). Set ${KEY_VARIABLE}.`,
    );
  }
}

function readKeyFile(): string | undefined {
  try {
    return readFileSync(/*turbopackIgnore: true*/ keyFile(), "utf8");
  } catch (error) {
    if (["ENOENT", "ENOTDIR", "EACCES"].includes(Object(error).code)) return undefined;
    throw error;
  }
}

/** Synced before anything is encrypted with it, and linked into place so that of two processes only one wins. */
function makeKeyFile(): void {
  mkdirSync(/*turbopackIgnore: true*/ dataFolder(), { recursive: true, mode: 0o700 });
  const draft = `${keyFile()}.${newId()}`;
  try {
    writeFileSync(draft, `${randomBytes(32).toString("hex")}\n`, { mode: 0o600, flush: true });
    linkSync(draft, keyFile());
    const folder = openSync(/*turbopackIgnore: true*/ dataFolder(), "r");
    fsyncSync(folder);
    closeSync(folder);
  } catch (error) {
    if (Object(error).code !== "EEXIST") throw error;
  } finally {
    rmSync(draft, { force: true });
  }
}
