import type { Ask } from "@/lib/experiment/exchanges";
import type { Tokens } from "@/lib/llm/budget";
import { ModelClient } from "@/lib/llm/client";
import { CapReached, Interrupted, RunStopped } from "@/lib/llm/faults";
import type { PinnedSeat } from "@/lib/llm/seat-choice";
import type { FailureStreak } from "@/lib/llm/streak";
import { db, sql } from "../db/client";
import { openSeat } from "../endpoints/seats";
import { DISK_FULL, isDiskFull } from "../errors";
import { leaseIsFree } from "../jobs/lease";
import type { Claim } from "../jobs/task";
import { DatabaseFault, guarded } from "../judge/database-fault";
import { AlreadyStopped, storedLedger } from "../judge/ledger";
import { hasWaitingTrials, stopExperiment } from "../query/experiment";
import { endpointKey } from "./seats";

/** How long one experiment keeps a worker while another waits. Stopping costs nothing, since its replies are stored. */
const TURN_MS = 10_000;

export const isPlaying = sql`stopped IS NULL AND ${hasWaitingTrials}`;

/** One worker's time with one experiment: what its trials share, and whether they are to send any more. */
export class Sitting {
  private readonly clients = new Map<string, ModelClient>();
  private readonly underWay = new Set<Promise<unknown>>();
  private firstRequestAt?: number;
  private hasStopped = false;
  isOver = false;
  /** Our own, which is no fault of the experiment's. */
  fault?: unknown;

  constructor(
    private readonly claim: Claim,
    private readonly workspaceId: string,
    private readonly endpoints: Record<string, PinnedSeat>,
    readonly streak: FailureStreak,
  ) {}

  readonly halt = (): void => {
    this.isOver = true;
  };

  /** The endpoint is looked up each time, so that nothing more goes to one that has been removed. */
  readonly ask: Ask = async (request, seat) => {
    const pinned = this.endpoints[endpointKey(seat)];
    if (!pinned) throw new RunStopped("A trial names an endpoint that this experiment did not begin with.");
    const endpoint = await guarded(openSeat, this.halt)(this.workspaceId, pinned);
    const key = JSON.stringify(endpoint);
    const { streak, underWay } = this;
    const ledger = guarded(storedLedger("Experiment", this.claim.ids[0]), this.halt);
    const shouldStop = guarded(() => this.shouldStop(), this.halt);
    const client = this.clients.get(key) ?? new ModelClient(endpoint, ledger, shouldStop, { streak, underWay });
    this.clients.set(key, client);
    return client.ask(request);
  };

  /** Ends the sitting for whatever kept a trial from its end, and the experiment too if someone must act. */
  async endFor(thrown: unknown): Promise<void> {
    this.halt();
    const error = thrown instanceof DatabaseFault ? thrown.cause : thrown;
    if (error instanceof AlreadyStopped || error instanceof Interrupted) return;
    // It stops and does not wait, since each new try would pay for a reply that cannot be kept.
    if (isDiskFull(error)) return this.stop("broken", DISK_FULL);
    if (error instanceof CapReached) return this.stop("capped", error.message, error.shortfall.needed);
    if (error instanceof RunStopped) return this.stop("broken", error.message);
    this.fault ??= error;
  }

  /** Only once, since someone may resume it while other trials are still ending. */
  private async stop(as: "capped" | "broken", why: string, needed?: Tokens): Promise<void> {
    if (this.hasStopped) return;
    this.hasStopped = true;
    await stopExperiment({ id: this.claim.ids[0], leaseId: this.claim.leaseId }, as, why, needed);
  }

  private async shouldStop(): Promise<boolean> {
    if (this.isOver || this.claim.shouldStop()) return true;
    // From the first request, so that going over stored replies cannot use up the turn.
    const isTurnOver = this.firstRequestAt !== undefined && Date.now() - this.firstRequestAt > TURN_MS;
    this.firstRequestAt ??= Date.now();
    const [held] = await db().$queryRaw<unknown[]>`
      SELECT 1 FROM "Experiment" WHERE id = ${this.claim.ids[0]} AND "leaseId" = ${this.claim.leaseId} AND stopped IS NULL
        AND NOT (${isTurnOver} AND EXISTS (SELECT FROM "Experiment" WHERE ${isPlaying} AND ${leaseIsFree}))`;
    if (!held) this.halt();
    return this.isOver;
  }
}
