import { plural } from "@/lib/display";
import type { Conversation } from "@/lib/transcript/conversation";
import type { Remark } from "../../remark";

const LEAST_TO_WARN = 3;
const SHARE_TO_WARN = 0.002;
/** A letter beyond ASCII, a curly quote or an emoji in UTF-8, as Windows-1252 shows it. */
const MISREAD_UTF8 = /[ÃÎÐÑØÙ][\u00A1-\u00BF]|[à-í][\u00A1-\u00BF]{2}|â€|ðŸ/;

/** Counts the replacement characters of a file. A stray one is a note, and many are a sign of another encoding. */
export class LostCharacters {
  /** Whether the decoder guessed an encoding other than Unicode. */
  isGuessed = false;
  private lost = 0;
  private characters = 0;
  private misread: string | undefined;

  add({ turns }: Conversation): void {
    for (const { content } of turns) {
      this.characters += content.length;
      this.misread ??= MISREAD_UTF8.exec(content)?.[0];
      for (let at = content.indexOf("\uFFFD"); at !== -1; at = content.indexOf("\uFFFD", at + 1)) this.lost++;
    }
  }

  remark(): Remark | undefined {
    if (this.isGuessed && this.misread) {
      const message = `The text holds "${this.misread}", as UTF-8 does when it is read in another encoding. The file may be UTF-8 with a damaged byte: name utf-8 as its encoding.`;
      return { type: "remark", level: "warning", code: "misread-utf-8", message, mend: ["encoding"] };
    }
    if (this.lost === 0) return undefined;
    const finding = `The text holds ${plural(this.lost, "replacement character")} (\uFFFD) for what could not be read.`;
    if (this.lost < Math.max(LEAST_TO_WARN, SHARE_TO_WARN * this.characters))
      return { type: "remark", level: "note", code: "stray-characters", message: finding };
    const message = `${finding} The file may be in another encoding: name it, or save the file as UTF-8.`;
    return { type: "remark", level: "warning", code: "lost-characters", message, mend: ["encoding"] };
  }
}
