import { Command } from "commander";

export const backupCommand = new Command("backup")
  .description("write everything in the database to one file")
  .argument("<file>", "such as team.turnwise.gz")
  .action(async (path: string) => {
    const { withDatabase } = await import("../server/operator");
    const { writeBackup } = await import("@/lib/server/backups/write");
    const { backUpEmbedded } = await import("../server/backup-source");
    const { dataFolder } = await import("../server/settings");
    const { runningEmbeddedUrl } = await import("@/lib/server/db/lifecycle");
    const isShared = !process.env.DATABASE_URL && (await runningEmbeddedUrl(dataFolder()));
    const write = (url: string) => writeBackup(url, path);
    const backUp = isShared ? (url: string) => backUpEmbedded(url, dataFolder(), write) : write;
    // Not migrated: a backup taken before an upgrade must leave the database as the old version had it.
    await withDatabase(backUp, { migrate: false, create: false }).catch((error) => {
      throw error.code === "ENOSPC" ? new Error(`${path} was not written, because the disk is full.`) : error;
    });
    console.error(`Wrote ${path}. It holds every transcript and account, so keep it private.`);
  });
