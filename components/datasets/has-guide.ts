import { SAMPLE_FILENAME } from "@/lib/sample";
import type { DatasetDetail } from "@/lib/server/datasets/get";

/** Whether the dataset holds the sample's story, and the reader can follow it. */
export function hasGuide({ isSample, imports, hidden, busy, results }: DatasetDetail): boolean {
  const holdsStory = isSample && imports.some(({ filename }) => filename === SAMPLE_FILENAME);
  return holdsStory && hidden === 0 && (busy || results.classified > 0);
}
