import { openDatabase } from "@/lib/server/db/lifecycle";
import { Child } from "./child";
import { checkWorkerKey } from "./secrets";
import { supervise } from "./supervise";

export function work(): Promise<void> {
  const url = process.env.DATABASE_URL;
  if (!url) throw new Error("A separate worker needs DATABASE_URL. `turnwise serve` runs its own.");
  return supervise(async (launch) => {
    await openDatabase(url);
    await checkWorkerKey(url);
    await launch(new Child("worker"));
    console.error("The worker is running. Press Ctrl-C to stop.");
  });
}
