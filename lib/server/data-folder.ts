import { homedir } from "node:os";
import { join, resolve } from "node:path";

export function dataFolder(): string {
  return resolve(
    /*turbopackIgnore: true*/ process.env.TURNWISE_DATA_DIR || join(/*turbopackIgnore: true*/ homedir(), ".turnwise"),
  );
}
