import { errorMessage } from "@/lib/error-message";
import { answer } from "@/lib/server/checks/answer";
import type { Answer, Numbered, Question } from "@/lib/server/checks/messages";
import { runAsChild } from "./lifecycle";

await runAsChild(async () => {
  // Checks run side by side, taking turns, so that a long one does not hold up the rest.
  process.on("message", async ({ number, content }: Numbered<Question>) => {
    const answered = await answer(content).catch((error): Answer => ({ type: "failed", reason: errorMessage(error) }));
    if (process.connected) process.send?.({ number, content: answered } satisfies Numbered<Answer>);
  });
  return async () => {};
});
