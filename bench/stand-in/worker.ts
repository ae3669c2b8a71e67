import { fork } from "node:child_process";
import { once } from "node:events";
import { buildStandIn } from "./build";

export interface StandInOptions {
  /** How long it takes over each turn. */
  waitMs?: number;
  /** Called for each conversation that it scores. */
  onScored?: () => void;
}

export type StandIn = Awaited<ReturnType<typeof startStandIn>>;

let built: Promise<string> | undefined;

/** The real worker on a migrated database, but its `builtin-fast` deals out recorded results and keeps no vectors. */
export async function startStandIn(env: NodeJS.ProcessEnv, { waitMs = 0, onScored }: StandInOptions = {}) {
  built ??= buildStandIn();
  const child = fork(await built, {
    env: { ...env, TURNWISE_METRICS_PORT: "", STAND_IN_WAIT_MS: `${waitMs}`, STAND_IN_REPORTS: `${Boolean(onScored)}` },
    execArgv: [],
  });
  const exited = once(child, "exit");
  const [report] = await Promise.race([once(child, "message"), exited.then(() => [{ error: "It ended at once." }])]);
  if (report.error) throw new Error(`The stand-in worker did not start. ${report.error}`);
  child.on("message", () => onScored?.());
  return {
    pid: child.pid as number,
    /** While held it scores nothing, so that an import can be timed alone. */
    hold: (held: boolean) => child.send({ held }),
    async stop(): Promise<void> {
      if (child.connected) child.disconnect();
      await exited;
    },
  };
}
