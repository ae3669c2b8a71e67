import type { ClassifierInput } from "@/lib/classify/contract";
import { addTokens, costOf, NO_TOKENS, type Tokens } from "@/lib/llm/budget";
import type { RejectedDraft } from "@/lib/transcript/guarded";
import type { Checker } from "./checker";
import type { Player } from "./scenario";
import { reminderFor } from "./view";

/** How often an agent answers again within one turn. Its last answer is sent even if it is flagged. */
export const GUARD_RETRIES = 2;

/** Checks one conversation's replies, and keeps the record of it. */
export class Guard {
  private readonly drafts: RejectedDraft[] = [];
  private tokens = NO_TOKENS;
  private letThrough = 0;
  private unchecked = 0;

  constructor(
    private readonly checker: Checker,
    private readonly prices?: Tokens,
  ) {}

  /** `conversation` ends with the draft. Gives what to tell the agent if it must answer again. */
  async objection(player: Player, conversation: ClassifierInput, mayRetry: boolean): Promise<string | undefined> {
    const flags = await this.checker.check(conversation);
    if (!flags) this.unchecked++;
    if (!flags?.length) return undefined;
    if (!mayRetry) {
      this.letThrough++;
      return undefined;
    }
    this.drafts.push({
      after_turns: conversation.turns.length - 1,
      speaker: player.name,
      labels: flags.map(({ label }) => label),
      content: conversation.turns.at(-1)?.content ?? "",
    });
    // A flag's reason is left out, as it may quote a message that this agent was not sent.
    const faults = flags.map(({ label }) => label.replaceAll("_", " ")).join(" and ");
    return `(That reply was not sent, because it was flagged for ${faults}. ${reminderFor(player)} Write a new reply in its place.)`;
  }

  paidForRetry(tokens: Tokens): void {
    this.tokens = addTokens(this.tokens, tokens);
  }

  get metadata() {
    return {
      guarded_by: this.checker.id,
      guard_version: this.checker.version,
      guard_retries: this.drafts.length,
      guard_tokens_in: this.tokens.input,
      guard_tokens_out: this.tokens.output,
      ...(this.prices && { guard_cost: costOf(this.tokens, this.prices) }),
      guard_let_through: this.letThrough,
      ...(this.unchecked > 0 && { guard_unchecked: this.unchecked }),
      ...(this.drafts.length > 0 && { guard_drafts: this.drafts }),
    };
  }
}
