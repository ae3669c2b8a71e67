import { runningEmbeddedUrl } from "@/lib/server/database";
import { connect } from "@/lib/server/db/migrate";

/** Runs a script on the embedded database that is serving a data folder. */
export async function runSql(folder, script) {
  const database = await connect(await runningEmbeddedUrl(folder));
  await database.query(script).finally(() => database.end());
}
