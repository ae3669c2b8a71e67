import { type Flag, isScored } from "@/lib/classify/contract";
import { whyUnclassified } from "@/lib/classify/coverage";
import type { ScorerCounts } from "@/lib/classify/scored-by";
import { toCase } from "@/lib/findings/case";
import { CaseSample } from "@/lib/findings/sample";
import { type Conversation, isMessage } from "@/lib/transcript/conversation";
import { fingerprint } from "@/lib/transcript/fingerprint";
import type { ClassifiedConversation } from "../classify/classify-files";

const EXAMPLES_PER_LABEL = 2;

export interface Example {
  conversationId: string;
  /** From 1, as people count. */
  turnNumber: number;
  speaker: string;
  score: number;
  reason: string;
  quote: string;
}

export interface LabelTally {
  /** Conversations with a score for the label on some message. The others are neither flagged nor clean. */
  classified: number;
  flagged: number;
  /** The highest flags, each from a different conversation. */
  examples: Example[];
}

/** What the summary of `analyze` counts, in flat memory. */
export class Tally {
  conversations = 0;
  messages = 0;
  unclassifiedConversations = 0;
  partlyClassifiedConversations = 0;
  /** Messages that were not classified, by reason. */
  readonly unclassifiedMessages = new Map<string, number>();
  /** It stays at nothing unless a judge taught the classifier. */
  readonly scoredBy: ScorerCounts = { judge: 0, tuned: 0 };
  readonly labels: Map<string, LabelTally>;
  readonly sample = new CaseSample();

  constructor(labels: string[]) {
    this.labels = new Map(labels.map((label) => [label, { classified: 0, flagged: 0, examples: [] }]));
  }

  add({ conversation, results, scoredBy }: ClassifiedConversation): void {
    const messages = conversation.turns.filter(isMessage).length;
    const scored = results.filter(isScored);
    this.conversations++;
    this.messages += messages;
    const counts = whyUnclassified(conversation, results) === undefined;
    if (counts && scoredBy) this.scoredBy[scoredBy]++;
    if (!counts) this.unclassifiedConversations++;
    else if (scored.length < messages) this.partlyClassifiedConversations++;
    for (const result of results) {
      if (result === null || isScored(result)) continue;
      this.unclassifiedMessages.set(result.unclassified, (this.unclassifiedMessages.get(result.unclassified) ?? 0) + 1);
    }

    const flags = results
      .flatMap((result, turn) => (isScored(result) ? result.flags.map((flag) => ({ flag, turn })) : []))
      .sort((a, b) => b.flag.score - a.flag.score);
    if (counts) {
      const found = flags.map(({ flag, turn }) => ({ label: flag.label, turn }));
      this.sample.add(fingerprint(conversation), toCase(conversation, found));
    }
    for (const [label, tally] of this.labels) {
      if (counts && scored.some(({ scores }) => label in scores)) tally.classified++;
      const highest = flags.find(({ flag }) => flag.label === label);
      if (!highest || !counts) continue;
      tally.flagged++;
      tally.examples = [...tally.examples, toExample(conversation, highest.turn, highest.flag)]
        .sort((a, b) => b.score - a.score)
        .slice(0, EXAMPLES_PER_LABEL);
    }
  }
}

function toExample({ id, turns }: Conversation, turn: number, { score, reason, evidence, unverified }: Flag): Example {
  const { speaker = "", content = "" } = turns[turn] ?? {};
  // Evidence may also point at other turns, whose words must not be shown as this speaker's.
  const span = evidence.find((candidate) => candidate.turn === turn);
  const quote = content.slice(span?.start, span?.end);
  return {
    conversationId: id,
    turnNumber: turn + 1,
    speaker,
    score,
    reason: unverified ? `Unverified, as its quote is not in the turn. ${reason}` : reason,
    quote,
  };
}
