import { type ChildProcess, fork } from "node:child_process";
import { once } from "node:events";
import { packageFile } from "@/lib/package-root";
import { logError } from "@/lib/server/log";
import { noteOccurrence } from "@/lib/server/occurrences";
import type { ChildReport } from "../processes/lifecycle";
import { leanEnvironment } from "../processes/memory";

const RESTART_MS = 1000;
const STOP_MS = 10_000;

/** One of cli/processes, kept running until it is stopped. */
export class Child {
  private process?: ChildProcess;
  private stopping = false;

  constructor(
    private readonly name: "database" | "worker" | "web",
    private readonly args: string[] = [],
  ) {}

  /** Resolves once the child is ready, and rejects with its reason if it cannot be. */
  start(): Promise<void> {
    // Its standard output joins our standard error, since ours is for results.
    const child = fork(packageFile("dist", `${this.name}.js`), this.args, {
      env: leanEnvironment(this.name === "database" || Boolean(process.env.TURNWISE_EMBEDDED_FOLDER)),
      stdio: ["ignore", 2, 2, "ipc"],
    });
    this.process = child;
    noteOccurrence("restart", this.name, 0);
    return new Promise((resolve, reject) => {
      child.once("error", reject);
      child.once("close", (code, signal) => reject(new Error(`The ${this.name} stopped (${signal ?? code}).`)));
      child.on("message", ({ error, occurrences }: ChildReport) => {
        for (const { kind, subject, times } of occurrences ?? []) noteOccurrence(kind, subject, times);
        if (occurrences) return;
        if (error) return reject(new Error(error));
        child.once("exit", (code, signal) => this.restart(`It ended with ${signal ?? code}.`));
        resolve();
      });
    });
  }

  async stop(): Promise<void> {
    this.stopping = true;
    const child = this.process;
    if (!child || child.exitCode !== null || child.signalCode !== null) return;
    const timer = setTimeout(() => child.kill("SIGKILL"), STOP_MS);
    const exited = once(child, "exit");
    if (child.connected) child.disconnect();
    await exited;
    clearTimeout(timer);
  }

  private restart(cause: unknown): void {
    if (this.stopping) return;
    noteOccurrence("restart", this.name);
    logError(`restarting the ${this.name}`, cause);
    setTimeout(() => this.stopping || this.start().catch((error) => this.restart(error)), RESTART_MS);
  }
}
