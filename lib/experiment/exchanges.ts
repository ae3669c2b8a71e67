import { mostTokens } from "@/lib/llm/budget";
import type { ModelClient, Reply } from "@/lib/llm/client";
import { checkHistoryRead, type PromptSize } from "@/lib/llm/dropped-prompt";
import type { Seat } from "./seat";

type Request = Parameters<ModelClient["ask"]>[0];

/** Sends a request to wherever the seat is. The request already names the seat's model. */
export type Ask = (request: Request, seat: Seat) => Promise<Reply>;

/** One conversation's requests, watched for whatever makes an agent other than the scenario describes. */
export class Exchanges {
  private readonly concessions = new Set<string>();
  private readonly lastPrompts = new Map<string, PromptSize>();

  constructor(private readonly send: Ask) {}

  /** Fails if the endpoint has dropped some of the agent's history, as its forgetting would be measured as drift. */
  async ask(speaker: string, request: Request, seat: Seat, isSecondTry: boolean): Promise<Reply> {
    const reply = await this.send(request, seat);
    for (const concession of reply.concessions ?? []) this.concessions.add(`${request.model}: ${concession}`);
    const { messages } = request;
    // A second try within a turn holds messages that the next turn will not, and the user's own agent keeps what it likes.
    if (!reply.promptTokens || isSecondTry || seat.own) return reply;
    const size = { messages: messages.length, bytes: mostTokens(messages), tokens: reply.promptTokens };
    const before = this.lastPrompts.get(speaker);
    if (before) checkHistoryRead(before, size);
    this.lastPrompts.set(speaker, size);
    return reply;
  }

  /** One text, so that conversations can be filtered and grouped by it. */
  get metadata(): { concessions?: string } {
    return this.concessions.size > 0 ? { concessions: [...this.concessions].sort().join("; ") } : {};
  }
}
