/** The application name of connections that can wait. */
export const BACKGROUND_APPLICATION = "turnwise-worker";

/** A page makes its queries one after another, and this is long enough for its next to arrive. */
const PAUSE_MS = 20;
/** Background work gives way for at most this many times as long as it last took, so it is slowed and never starved. */
const GIVE_WAY_FACTOR = 3;
const LONGEST_WAIT_MS = 600;
/** It gives way only after this much in all, or each idle queue's glance would take a whole turn from one with work. */
const SLICE_MS = 20;

/** Lets one through at a time. Background work gives way to people, who would otherwise wait for a batch at every query. */
export class Turnstile {
  private readonly urgent: (() => void)[] = [];
  private readonly background: (() => void)[] = [];
  private isHeld = false;
  private quietAt = 0;
  private backgroundDueAt = 0;
  private backgroundMs = 0;
  private timer?: NodeJS.Timeout;

  /** Resolves with the function that lets the next one through. */
  async enter({ inBackground }: { inBackground: boolean }): Promise<() => void> {
    await new Promise<void>((admitted) => {
      (inBackground ? this.background : this.urgent).push(admitted);
      this.admit();
    });
    const enteredAt = performance.now();
    return () => {
      const now = performance.now();
      if (inBackground) this.charge(now - enteredAt, now);
      else this.quietAt = now + PAUSE_MS;
      this.isHeld = false;
      this.admit();
    };
  }

  private charge(took: number, now: number): void {
    this.backgroundMs += took;
    if (this.backgroundMs < SLICE_MS) return;
    this.backgroundDueAt = now + Math.min(LONGEST_WAIT_MS, GIVE_WAY_FACTOR * this.backgroundMs);
    this.backgroundMs = 0;
  }

  private admit(): void {
    clearTimeout(this.timer);
    if (this.isHeld) return;
    const backgroundAt = this.urgent.length > 0 ? this.backgroundDueAt : Math.min(this.backgroundDueAt, this.quietAt);
    const wait = backgroundAt - performance.now();
    const next = (wait <= 0 && this.background.shift()) || this.urgent.shift();
    this.isHeld = next !== undefined;
    if (next) next();
    else if (this.background.length > 0) this.timer = setTimeout(() => this.admit(), wait);
  }
}
