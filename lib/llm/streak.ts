import { errorMessage } from "@/lib/error-message";
import { InputRefused, RunStopped } from "./faults";

const MOST_FAILURES_IN_A_ROW = 12;

/** Counts the conversations that failed in a row, so that a model which fails every time is not paid for a whole dataset. */
export class FailureStreak {
  constructor(
    public failuresInARow = 0,
    public lastFailure: string | null = null,
  ) {}

  /** Null is a success. One that was already under way when the limit was reached does not take the stop back. */
  note(failure: string | null): void {
    if (this.stop) return;
    this.failuresInARow = failure === null ? 0 : this.failuresInARow + 1;
    this.lastFailure = failure;
  }

  /** Notes how one conversation's work ends. */
  async watch<Result>(work: Promise<Result>): Promise<Result> {
    try {
      const result = await work;
      this.note(null);
      return result;
    } catch (error) {
      const saysNothingOfModel = error instanceof RunStopped || error instanceof InputRefused;
      if (!saysNothingOfModel) this.note(errorMessage(error));
      throw error;
    }
  }

  get stop(): RunStopped | undefined {
    if (this.failuresInARow < MOST_FAILURES_IN_A_ROW) return undefined;
    return new RunStopped(`${MOST_FAILURES_IN_A_ROW} conversations failed in a row. ${this.lastFailure}`);
  }
}
