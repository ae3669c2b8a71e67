import type { Format } from "../drafts/format";
import { joiningViews } from "../nested/view-log";
import { a2a } from "./a2a";
import { anthropicStream } from "./anthropic-stream";
import { autoGen } from "./autogen";
import { camel } from "./camel";
import { claudeCode } from "./claude-code";
import { convoKit } from "./convokit";
import { crewAi } from "./crewai";
import { googleAdk } from "./google-adk";
import { inspect } from "./inspect";
import { langChain } from "./langchain";
import { langfuse } from "./langfuse";
import { langSmith } from "./langsmith";
import { messagePerLine } from "./message-per-line";
import { native } from "./native";
import { nested, unlessForeign } from "./nested";
import { openAiChat } from "./openai-chat";
import { openAiResponses } from "./openai-responses";
import { openTelemetry } from "./otel";
import { shareGpt } from "./sharegpt";
import { sotopia } from "./sotopia";
import { tauBench } from "./tau-bench";
import { transcript, transcriptOf } from "./transcript";
import { whoAndWhen } from "./who-and-when";

/** Each record goes to the first format that recognises it, so the loosest come last. */
export const FORMATS: Format[] = [
  unlessForeign(native),
  openTelemetry,
  langfuse,
  langSmith,
  inspect,
  claudeCode,
  a2a,
  googleAdk,
  crewAi,
  camel,
  sotopia,
  tauBench,
  whoAndWhen,
  shareGpt,
  convoKit,
  unlessForeign(autoGen),
  langChain,
  anthropicStream,
  openAiResponses,
  unlessForeign(joiningViews(openAiChat)),
  transcript,
  nested,
  messagePerLine,
];

/** The known formats, with text transcripts held to these speakers. */
export function formatsFor(speakers: string[] | undefined): Format[] {
  return speakers ? FORMATS.map((format) => (format === transcript ? transcriptOf(speakers) : format)) : FORMATS;
}
