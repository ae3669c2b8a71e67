import { tmpdir } from "node:os";
import { join } from "node:path";
import { newId } from "../ids";
import { skipsCertificateCheck } from "./address";
import { lockHolder } from "./embedded/lock";
import { migrate } from "./migrate";
import { otherSchemaAsked } from "./suitability";

export { disconnect as closeDatabase } from "./client";
export { BACKGROUND_APPLICATION } from "./embedded/turnstile";

/** Socket paths end at about 100 bytes, and the file's own name takes 14. */
const LONGEST_SOCKET_FOLDER = 85;

export function newSocketFolder(dataFolder: string): string {
  const name = newId().slice(0, 10);
  // Beside the data if it fits: cleaners of temporary folders leave that alone.
  const beside = join(dataFolder, "sockets", name);
  return Buffer.byteLength(beside) <= LONGEST_SOCKET_FOLDER ? beside : join(tmpdir(), `turnwise-${name}`);
}

export function embeddedUrl(socketFolder: string): string {
  return `postgresql://postgres@localhost/postgres?host=${encodeURIComponent(socketFolder)}`;
}

export async function runningEmbeddedUrl(dataFolder: string): Promise<string | undefined> {
  const holder = await lockHolder(dataFolder);
  return holder && embeddedUrl(holder);
}

/** Brings the database up to date, and points this process and its children at it. */
export async function openDatabase(url: string): Promise<void> {
  process.env.DATABASE_URL = url;
  await migrate(url);
  const schema = otherSchemaAsked(url);
  if (schema) console.error(`The data is in the schema public, not "${schema}". Take schema= out of DATABASE_URL.`);
  if (skipsCertificateCheck(url))
    console.error(
      "The database's certificate is not checked, as DATABASE_URL asks. To check it, use sslmode=verify-full.",
    );
}
