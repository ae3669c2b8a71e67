import { plural } from "@/lib/display";
import type { Conversation } from "@/lib/transcript/conversation";
import type { Remark } from "../../remark";

const LEAST_TO_WARN = 3;
const SHARE_TO_WARN = 0.002;

/** Counts the replacement characters of a file. A stray one is a note, and many are a sign of another encoding. */
export class LostCharacters {
  /** Whether the decoder has already told of them. */
  isExplained = false;
  private lost = 0;
  private characters = 0;

  add({ turns }: Conversation): void {
    for (const { content } of turns) {
      this.characters += content.length;
      for (let at = content.indexOf("\uFFFD"); at !== -1; at = content.indexOf("\uFFFD", at + 1)) this.lost++;
    }
  }

  remark(): Remark | undefined {
    if (this.lost === 0 || this.isExplained) return undefined;
    const finding = `The text holds ${plural(this.lost, "replacement character")} (\uFFFD) for what could not be read.`;
    if (this.lost < Math.max(LEAST_TO_WARN, SHARE_TO_WARN * this.characters))
      return { type: "remark", level: "note", code: "stray-characters", message: finding };
    const message = `${finding} The file may be in another encoding: name it, or save the file as UTF-8.`;
    return { type: "remark", level: "warning", code: "lost-characters", message, mend: ["encoding"] };
  }
}
