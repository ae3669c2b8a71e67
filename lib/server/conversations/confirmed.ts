import { isScored, type TurnResult } from "@/lib/classify/contract";
import type { TurnPlace } from "@/lib/classify/tuned/lessons";
import { turnId } from "@/lib/transcript/turn-id";
import type { Actor } from "../access/actor";
import { visibleCopies } from "../query/visibility";
import { quoteTurns } from "./quote";

/**
 * Quotes the confirmed turns that tuned classifiers and their flags point to. One that has been deleted, or that the
 * actor must still read for an audit, is left out. A null actor is whoever holds a file.
 */
export class ConfirmedTurns {
  private readonly texts = new Map<string, string | undefined>();

  constructor(private readonly actor: Actor | null) {}

  async quote<Place extends TurnPlace>(place: Place): Promise<(Place & { text: string }) | undefined> {
    const key = turnId(place.conversation, place.turn);
    if (!this.texts.has(key)) this.texts.set(key, await this.textOf(place));
    const text = this.texts.get(key);
    return text === undefined ? undefined : { ...place, text };
  }

  /** Fills in the `like` of each flag. */
  async quoteIn(results: TurnResult[]): Promise<TurnResult[]> {
    for (const { flags } of results.filter(isScored))
      for (const flag of flags) if (flag.like) flag.like = await this.quote(flag.like);
    return results;
  }

  private async textOf(place: TurnPlace): Promise<string | undefined> {
    return (await visibleCopies(this.actor, await quoteTurns([place])))[0]?.text;
  }
}
