import { Command } from "commander";

export const serveCommand = new Command("serve")
  .description("run the database, the worker and the web app")
  .option("--no-worker", "leave imports and classification to `turnwise worker` processes")
  .addHelpText(
    "after",
    "\nReads PORT (3000), HOST (127.0.0.1), TURNWISE_DATA_DIR (~/.turnwise), DATABASE_URL and TURNWISE_URL.",
  )
  .action(async (options: { worker: boolean }) => (await import("../server/serve")).serve(options));
