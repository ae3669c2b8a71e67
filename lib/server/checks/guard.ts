import { type ChildProcess, spawn } from "node:child_process";
import { packageFile } from "@/lib/package-root";
import { ServiceError } from "../errors";
import { logError } from "../log";
import type { Answer, Numbered, Question } from "./messages";

const MOST_AT_ONCE = 32;
const LONGEST_MS = 60_000;
const RETRY_SECONDS = 1;

/** The web app's hold on cli/processes/guard.ts. It starts with the first check, and again with the next if it dies. */
class Guard {
  private child?: ChildProcess;
  private readonly waiting = new Map<number, (answer: Answer | undefined) => void>();
  private asked = 0;

  async ask(content: Question): Promise<Answer> {
    if (this.waiting.size >= MOST_AT_ONCE)
      throw new ServiceError("too_many_turns", `${MOST_AT_ONCE} checks are under way. Try again.`, RETRY_SECONDS);
    this.child ??= this.start();
    const { child } = this;
    const number = ++this.asked;
    const timer = setTimeout(() => child.kill("SIGKILL"), LONGEST_MS);
    const answer = await new Promise<Answer | undefined>((resolve) => {
      this.waiting.set(number, resolve);
      child.send({ number, content } satisfies Numbered<Question>);
    }).finally(() => {
      clearTimeout(timer);
      this.waiting.delete(number);
    });
    if (!answer)
      throw new ServiceError("unavailable", "The guard stopped during this check. Try again.", RETRY_SECONDS);
    return answer;
  }

  private start(): ChildProcess {
    const script = packageFile("dist", "guard.js");
    const child = spawn(/* turbopackIgnore: true */ process.execPath, [script], { stdio: ["ignore", 2, 2, "ipc"] });
    const end = (cause: unknown) => {
      if (this.child !== child) return;
      this.child = undefined;
      child.kill("SIGKILL");
      logError("the guard stopped", cause);
      for (const resolve of this.waiting.values()) resolve(undefined);
    };
    return child
      .on("message", ({ number, content }: Numbered<Answer>) => this.waiting.get(number)?.(content))
      .on("error", end)
      .on("exit", (code, signal) => end(`It ended with ${signal ?? code}.`));
  }
}

// The web app bundles this module more than once.
const shared = globalThis as { turnwiseGuard?: Guard };

export function askGuard(question: Question): Promise<Answer> {
  shared.turnwiseGuard ??= new Guard();
  return shared.turnwiseGuard.ask(question);
}
