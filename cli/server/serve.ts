import { join } from "node:path";
import { isLoopback } from "@/lib/loopback";
import { awaitedSetupCode } from "@/lib/server/accounts/setup-code";
import { signInSettings } from "@/lib/server/accounts/sign-in-settings";
import { keepDailyBackup } from "@/lib/server/backups/daily";
import { closeDatabase, openDatabase } from "@/lib/server/db/lifecycle";
import { liveLimits } from "@/lib/server/live/limits";
import { logError } from "@/lib/server/log";
import { knownKeys } from "@/lib/server/secrets/key";
import { browserAddress, freePort, waitUntilServing } from "./address";
import { backUpEmbedded } from "./backup-source";
import { Child } from "./child";
import { embeddedDatabase } from "./database";
import { secureSecrets } from "./secrets";
import { checkPublicUrl, dataFolder, listenAddress } from "./settings";
import { supervise } from "./supervise";

const BACKUP_CHECK_MS = 5 * 60_000;

export function serve({ worker }: { worker: boolean }): Promise<void> {
  checkPublicUrl();
  signInSettings();
  // Read now, so that a bad one stops the server and not every sender.
  liveLimits();
  knownKeys();
  const { host, port: wantedPort } = listenAddress();
  const external = process.env.DATABASE_URL;
  if (!worker && !external)
    throw new Error("--no-worker needs DATABASE_URL, so that a worker elsewhere can do the work.");
  return supervise(async (launch) => {
    const { child, url } = external ? { child: undefined, url: external } : embeddedDatabase(dataFolder());
    if (child) await launch(child);
    await openDatabase(url);
    await secureSecrets(url, !child);
    // Tells the web app's health check which disk to look at, and the other children that they must be small.
    process.env.TURNWISE_EMBEDDED_FOLDER = child ? dataFolder() : "";
    const code = await awaitedSetupCode(url);
    await closeDatabase();

    const port = await freePort(host, wantedPort);
    await Promise.all([worker && launch(new Child("worker")), launch(new Child("web", [host, String(port)]))]);
    if (child) scheduleBackups(url);
    const address = browserAddress(host, port);
    await waitUntilServing(address);

    console.log(`\nTurnwise is running at ${address}`);
    console.log(external ? "Data is in the database at DATABASE_URL." : `Data is in ${dataFolder()}`);
    if (code) {
      const when = isLoopback(host) && !process.env.TURNWISE_URL ? " Through a proxy, that needs" : " That needs";
      console.log(`Open it to make the owner's account.${when} this set-up code: ${code}`);
    }
    console.log("Press Ctrl-C to stop.\n");
  });
}

/** The embedded database never syncs its files, so a copy that is synced is kept beside them. */
function scheduleBackups(url: string): void {
  setTimeout(async () => {
    await keepDailyBackup(url, join(dataFolder(), "backups"), new Date(), (write) =>
      backUpEmbedded(url, dataFolder(), write),
    ).catch((error) => logError("daily backup failed", error));
    scheduleBackups(url);
  }, BACKUP_CHECK_MS).unref();
}
