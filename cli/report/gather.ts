import { basename } from "node:path";
import { groups } from "d3-array";
import type { TurnResult } from "@/lib/classify/contract";
import { summariseResults } from "@/lib/classify/summarise";
import { clip, plural } from "@/lib/display";
import { inCatalogueOrder } from "@/lib/labels/catalogue";
import { CORE_LABELS } from "@/lib/labels/core";
import type { Provenance } from "@/lib/report/build";
import { flagToQuote } from "@/lib/report/choose-examples";
import type { Example } from "@/lib/report/example";
import { standingFlags, toExample } from "@/lib/report/example";
import type { Summary } from "@/lib/report/summary";
import type { Conversation } from "@/lib/transcript/conversation";
import { isMessage } from "@/lib/transcript/conversation";
import { lanesOf } from "@/lib/transcript/lanes";
import { metadataGroup } from "@/lib/transcript/metadata";
import { failedToPlay } from "@/lib/transcript/played";
import type { ClassifierOptions } from "../classify/choose";
import { chooseClassifier } from "../classify/choose";
import type { ClassifiedConversation } from "../classify/classify-files";
import { classifyFiles } from "../classify/classify-files";
import { summariseTuning } from "../classify/tuned-file";
import type { FileOptions } from "../files/read";
import { readFiles } from "../files/read";
import { rulingsOf } from "../files/verdicts";
import { warn, withProgress } from "../terminal/output";

const LONGEST_VALUE = 500;

export type Gathered = Awaited<ReturnType<typeof gatherFiles>>;

/** Reads FILE… into what a report needs, keeping no text but one example for each conversation and label. */
export async function gatherFiles(
  paths: string[],
  options: ClassifierOptions & { reference?: boolean; withExamples: boolean },
) {
  const classifier = options.reference ? undefined : await chooseClassifier(options);
  const name = paths.length > 3 ? plural(paths.length, "file") : paths.map((path) => basename(path)).join(", ");
  const summaries: Summary[] = [];
  const examples: Example[] = [];
  const scorers = { judge: 0, tuned: 0 };
  const reading = { ...options, withVerdicts: true };
  for await (const { conversation, results, error, scoredBy } of withProgress(
    classifier ? classifyFiles(paths, classifier, reading) : byReference(paths, reading),
  )) {
    const summary = summarise(String(summaries.length), conversation, results, !classifier);
    summaries.push(error ? { ...summary, state: "failed" } : summary);
    if (scoredBy && summary.state === "classified") scorers[scoredBy]++;
    if (!options.withExamples) continue;
    for (const [, flags] of groups(standingFlags(summary), ({ label, turn }) => `${label} ${summary.lanes[turn]}`)) {
      const best = flagToQuote(summary, flags);
      const example = best && toExample(summary.id, conversation, results, best);
      if (example) examples.push(example);
    }
  }
  const { id = "reference", version = "", thresholds = {} } = classifier ?? {};
  const used = summaries.flatMap(({ flags }) => flags.map(({ label }) => label));
  if (!classifier && used.length === 0) warn("No turn has reference `labels`, so every rate is 0.");
  const tuning = classifier?.tuned && summariseTuning(classifier.tuned);
  const provenance: Provenance = {
    kind: classifier ? "classifier" : "reference",
    sources: [{ name, classifier: id, version, thresholds, tuning, ...(scorers.judge > 0 && { scoredBy: scorers }) }],
    comparable: true,
    unfinished: [],
  };
  const labels = inCatalogueOrder(
    classifier ? Object.keys(thresholds) : [...CORE_LABELS.map((label) => label.id), ...used],
  );
  return { name, summaries, examples, provenance, labels };
}

async function* byReference(paths: string[], options: FileOptions): AsyncGenerator<ClassifiedConversation> {
  for await (const conversation of readFiles(paths, options)) {
    const results = conversation.turns.map(({ labels = [], kind }) =>
      isMessage({ kind })
        ? {
            scores: {},
            flags: labels.map((label) => ({ label, score: 1, reason: "Labelled in the file.", evidence: [] })),
          }
        : null,
    );
    yield { conversation, results };
  }
}

function summarise(id: string, conversation: Conversation, results: TurnResult[], isReference: boolean): Summary {
  const { state, ...summary } = summariseResults(conversation, results);
  const metadata = Object.keys(conversation.metadata).map((key) => [
    key,
    clip(metadataGroup(conversation.metadata, key), LONGEST_VALUE),
  ]);
  return {
    ...summary,
    id,
    dataset: "",
    state: isReference && !failedToPlay(conversation.metadata) ? "classified" : state,
    metadata: Object.fromEntries(metadata),
    agents: conversation.agents.map(({ role, model }) => ({ role, model })),
    lanes: lanesOf(conversation),
    rulings: rulingsOf(conversation),
    audits: {},
  };
}
