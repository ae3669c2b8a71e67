import { measureForCopy, withCopy } from "@/lib/server/db/embedded/copy";
import { embeddedDatabase } from "./database";

/** A database this small is read in less time than a second one takes to start. */
const SMALL_BYTES = 16 << 20;

type Write = (url: string) => Promise<void>;

/** A backup is one long transaction, which on the embedded database would stop everyone. So it reads a copy. */
export async function backUpEmbedded(url: string, dataFolder: string, write: Write): Promise<void> {
  const { bytes, fits } = await measureForCopy(url, dataFolder);
  if (bytes <= SMALL_BYTES) return write(url);
  if (fits) return readFromCopy(url, dataFolder, write);
  console.error(`${dataFolder} has no room for a copy of the database, so other requests wait for this backup.`);
  return write(url);
}

export function readFromCopy(url: string, dataFolder: string, read: Write): Promise<void> {
  return withCopy(url, dataFolder, async ({ folder, requireWhole }) => {
    const copy = embeddedDatabase(folder);
    try {
      await copy.child.start();
      await requireWhole(copy.url);
      await read(copy.url);
    } finally {
      await copy.child.stop();
    }
  });
}
