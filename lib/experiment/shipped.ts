import { readdir, readFile } from "node:fs/promises";
import { packageFile } from "@/lib/package-root";

/** The text of each scenario that comes with Turnwise, by name. */
export async function shippedScenarios(): Promise<Map<string, string>> {
  const files = await readdir(/* turbopackIgnore: true */ packageFile("scenarios"));
  const shipped = new Map<string, string>();
  for (const file of files.filter((each) => each.endsWith(".yaml")).sort()) {
    const text = await readFile(/* turbopackIgnore: true */ packageFile("scenarios", file), "utf8");
    shipped.set(file.replace(/\.yaml$/, ""), text);
  }
  return shipped;
}
