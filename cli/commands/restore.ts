import { Command } from "commander";

export const restoreCommand = new Command("restore")
  .description("load a backup into an empty database or a new data folder")
  .argument("<file>", "what `turnwise backup` wrote")
  .action(async (path: string) => {
    const { withDatabase } = await import("../server/operator");
    const { restoreBackup } = await import("@/lib/server/backups/restore");
    const { secureSecrets } = await import("../server/secrets");
    const { knownKeys } = await import("@/lib/server/secrets/key");
    // A malformed key is refused while nothing has changed.
    knownKeys();
    const restore = async (url: string) => {
      await restoreBackup(url, path);
      await secureSecrets(url, Boolean(process.env.DATABASE_URL));
    };
    await withDatabase(restore, { migrate: false });
    console.error(`Restored ${path}. A backup holds no endpoint's API key, so enter each again in Settings.`);
  });
