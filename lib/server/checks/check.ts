import type { Check } from "@/lib/api/routes/checks";
import { isScored } from "@/lib/classify/contract";
import type { NativeRecord } from "@/lib/import/formats/native";
import type { Actor } from "../access/actor";
import { isSender, type Sender } from "../access/sender";
import { ConfirmedTurns } from "../conversations/confirmed";
import { ServiceError } from "../errors";
import { choose, loadTuned, type Named } from "./choose";
import { askGuard } from "./guard";
import { readToLastMessage } from "./read";

/** Scores the message that an agent is about to send. The text goes to the guard's process, and nowhere else. */
export async function checkLastMessage(caller: Actor | Sender, record: NativeRecord, named: Named): Promise<Check> {
  const conversation = readToLastMessage(record);
  const choice = await choose(caller.workspaceId, named);
  let answer = await askGuard({ conversation, choice });
  if (answer.type === "lacks classifier" && "versionId" in choice)
    answer = await askGuard({ conversation, choice: { ...choice, tuned: await loadTuned(choice.versionId) } });
  if (answer.type === "cannot use classifier") throw new ServiceError("conflict", answer.reason);
  if (answer.type !== "result") throw new Error(answer.type === "failed" ? answer.reason : answer.type);

  const { result, classifier } = answer;
  if (!isScored(result))
    return { unclassified: result?.unclassified ?? "The message holds only reasoning.", classifier };
  // `like` quotes a stored turn, which an ingest token may not read.
  if (isSender(caller)) for (const flag of result.flags) flag.like = undefined;
  else await new ConfirmedTurns(caller).quoteIn([result]);
  return { scores: result.scores, flags: result.flags, classifier };
}
