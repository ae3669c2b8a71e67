/** The application name of connections that can wait. */
export const BACKGROUND_APPLICATION = "turnwise-worker";

/** A page makes its queries one after another, and this is long enough for its next to arrive. */
const PAUSE_MS = 20;
const LONGEST_WAIT_MS = 400;

/** Lets one through at a time. Background work gives way to people, who would otherwise wait for a batch at every query. */
export class Turnstile {
  private readonly urgent: (() => void)[] = [];
  private readonly background: (() => void)[] = [];
  private isHeld = false;
  private urgentLeftAt = Number.NEGATIVE_INFINITY;
  private backgroundWaitsSince = 0;
  private timer?: NodeJS.Timeout;

  /** Resolves with the function that lets the next one through. */
  enter({ inBackground }: { inBackground: boolean }): Promise<() => void> {
    if (inBackground && this.background.length === 0) this.backgroundWaitsSince = performance.now();
    const leave = () => {
      this.isHeld = false;
      if (inBackground) this.backgroundWaitsSince = performance.now();
      else this.urgentLeftAt = performance.now();
      this.admit();
    };
    return new Promise((entered) => {
      (inBackground ? this.background : this.urgent).push(() => entered(leave));
      this.admit();
    });
  }

  private admit(): void {
    clearTimeout(this.timer);
    if (this.isHeld) return;
    const now = performance.now();
    const isOverdue = this.background.length > 0 && now - this.backgroundWaitsSince >= LONGEST_WAIT_MS;
    const isQuiet = this.urgent.length === 0 && now - this.urgentLeftAt >= PAUSE_MS;
    const next = (isOverdue || isQuiet ? this.background : this.urgent).shift();
    this.isHeld = next !== undefined;
    if (next) next();
    else if (this.background.length > 0) this.timer = setTimeout(() => this.admit(), PAUSE_MS);
  }
}
