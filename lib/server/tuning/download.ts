import { quoteOf } from "@/lib/classify/tuned/confirmed";
import type { Tuned } from "@/lib/classify/tuned/file";
import { type Actor, requireRole } from "../access/actor";
import { recordActivity } from "../activity/record";
import { ConfirmedTurns } from "../conversations/confirmed";
import { db } from "../db/client";
import { findVersion } from "./versions";

/** One version of a tuned classifier, as the file that `--tuned` reads. */
export async function downloadClassifier(actor: Actor, id: string, number?: number) {
  const { tuning, tuned } = await findVersion(actor, id, number);
  requireRole(actor, "editor");
  const confirmedTurns = new ConfirmedTurns(null);
  const labels: Tuned["labels"] = {};
  for (const [label, fitted] of Object.entries(tuned.labels)) {
    const confirmed = [];
    for (const place of fitted.confirmed) {
      const quoted = await confirmedTurns.quote(place);
      if (quoted) confirmed.push({ ...quoted, text: quoteOf(quoted.text) });
    }
    labels[label] = { ...fitted, confirmed };
  }
  const file: Tuned = { ...tuned, name: tuning.name, version: tuning.learned.version, labels };
  const detail = `Version ${file.version}.`;
  await recordActivity(actor, db(), "classifier.exported", { id, name: tuning.name, detail });
  return { name: `${tuning.name} v${tuning.learned.version}`, text: `${JSON.stringify(file)}\n` };
}
