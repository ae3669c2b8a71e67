import type { Conversation } from "@/lib/transcript/conversation";
import type { Adjustment } from "../adjustment";
import type { Finding, Format } from "../drafts/format";
import { FORMATS } from "../formats";
import { openAiChat } from "../formats/openai-chat";
import { shareGpt } from "../formats/sharegpt";
import { transcript } from "../formats/transcript";
import type { Mapping } from "../mapping";
import type { SourceRecord } from "../records/records";
import type { Remark } from "../remark";
import { RemarkTally } from "../remark-tally";
import { AdjustmentTotals } from "./adjustments";
import { LostCharacters } from "./checks/lost-characters";
import { runTogether } from "./checks/run-together";
import { Sample } from "./checks/sample";
import { speakerTags } from "./checks/speaker-tags";
import { manySpeakOnce, oneSpeaker, singleTurns } from "./checks/turn-taking";
import { unreadProse } from "./checks/unread-prose";
import { TurnTimes } from "./turn-times";

const CHECKS = [unreadProse, singleTurns, oneSpeaker, manySpeakOnce, speakerTags, runTogether];

/** These state who speaks and where a conversation ends. The formats after them guess. */
const STATED = new Set(FORMATS.slice(0, FORMATS.indexOf(transcript)));
/** Home-made logs borrow these shapes, and add fields of their own. */
const BORROWED = new Set([openAiChat.name, shareGpt.name]);

/** Checks how the files of one import were read. It gives one remark of each kind, however many files share it. */
export class Review {
  private readonly adjustments = new AdjustmentTotals();
  private readonly found = new RemarkTally();
  /** What concerns a whole file comes with each of its conversations, since any may be skipped. It counts once. */
  private readonly counted = new WeakSet<Adjustment>();
  /** Of the file that is being read. */
  times = new TurnTimes();
  private sample: Sample;
  private lost = new LostCharacters();

  constructor(private readonly mapping?: Mapping) {
    this.sample = new Sample(mapping);
  }

  addRecord(record: SourceRecord, format: Format): void {
    if (isChecked(format)) this.sample.addRecord(record);
  }

  addProblem(line: number): void {
    this.sample.addProblem(line);
  }

  addConversation(
    conversation: Conversation,
    finding: Finding & { type: "draft" },
    format: Format,
    path: string,
  ): void {
    const adjustments = (finding.draft.adjustments ?? []).filter((adjustment) => !this.counted.has(adjustment));
    for (const adjustment of adjustments) this.counted.add(adjustment);
    this.adjustments.add(adjustments, path);
    const draft = { ...finding.draft, adjustments };
    this.lost.add(conversation);
    if (isChecked(format)) this.sample.addConversation(conversation, { ...finding, draft }, !STATED.has(format));
  }

  /** Checks all that was added since the last file ended. */
  endFile(path?: string): void {
    const { sample, lost } = this;
    [this.sample, this.lost] = [new Sample(this.mapping), new LostCharacters()];
    const scope = sample.isPartial ? " These counts are from the start of the file." : "";
    for (const check of sample.readings.length > 0 ? CHECKS : []) {
      const doubt = check(sample);
      if (doubt) this.found.add({ type: "remark", level: "warning", ...doubt, message: doubt.message + scope, path });
    }
    for (const remark of this.times.remarks()) this.found.add({ ...remark, path });
    this.times = new TurnTimes();
    const remark = lost.remark();
    if (remark) this.found.add({ ...remark, path });
  }

  /** A remark from the decoder, about the file that is being read. */
  addRemark(remark: Remark): void {
    this.found.add(remark);
    if (remark.code === "guessed-encoding") this.lost.isGuessed = true;
  }

  remarks(): Remark[] {
    return [...this.found.remarks(), ...this.adjustments.notes()];
  }
}

/** Whether a log in this format may be home-made. */
export function isChecked(format: Format): boolean {
  return !STATED.has(format) || BORROWED.has(format.name);
}
