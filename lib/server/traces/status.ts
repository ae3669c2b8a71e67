import type { Actor } from "../access/actor";
import { db } from "../db/client";
import { findDataset } from "../query/dataset";

const MOST_PROBLEMS = 3;

export type TraceStatus = NonNullable<Awaited<ReturnType<typeof getTraceStatus>>>;

interface Counts {
  waiting: number;
  forParent: number;
  forContent: number;
  withoutContent: number;
}

/** What OTLP has brought, and why any of it gave no turns. Null until something arrives. */
export async function getTraceStatus(actor: Actor, datasetId: string) {
  await findDataset(actor, datasetId);
  const feed = await db().traceFeed.findUnique({ where: { id: datasetId } });
  if (!feed) return null;
  const [traces] = await db().$queryRaw<[Counts]>`
    SELECT count("waitingSince")::int AS waiting,
      count("waitingSince") FILTER (WHERE lacks = 'parent')::int AS "forParent",
      count("waitingSince") FILTER (WHERE lacks = 'content')::int AS "forContent",
      count(*) FILTER (WHERE lacks = 'content' AND "waitingSince" IS NULL)::int AS "withoutContent"
    FROM "Trace" WHERE "datasetId" = ${datasetId} AND matters`;
  const problems = await db().$queryRaw<{ message: string; traces: number }[]>`
    SELECT problem AS message, count(*)::int AS traces FROM "Trace" WHERE "datasetId" = ${datasetId} AND problem IS NOT NULL
    GROUP BY 1 ORDER BY 2 DESC, 1 LIMIT ${MOST_PROBLEMS}`;
  const conversations = await db().tracedConversation.count({ where: { datasetId } });
  const status = {
    arrivedAt: feed.arrivedAt,
    /** These five count from the first request on. */
    spans: Number(feed.spans),
    modelCalls: Number(feed.modelCalls),
    messageLogs: Number(feed.messageLogs),
    otherLogs: Number(feed.otherLogs),
    rejected: Number(feed.rejected),
    lastRejection: feed.lastRejection,
    /** These count the traces that are still kept. */
    traces,
    problems,
    conversations,
    /** Conversations that late spans would have changed, had they not been reviewed or added to. */
    outdated: await db().tracedConversation.count({ where: { datasetId, isOutdated: true } }),
  };
  return { ...status, whyNoTurns: conversations > 0 ? null : whyNoTurns(status) };
}

const REASONS = {
  "waiting-for-parent":
    "Spans have arrived, and are waiting for their parent span, which is sent when it ends. They are read without it after 30 seconds of quiet.",
  waiting: "Spans have arrived, and are being read.",
  "no-content":
    "Model calls have arrived without their messages, so content capture is probably off. Turn it on where they are recorded: for many instrumentations, with OTEL_INSTRUMENTATION_GENAI_CAPTURE_MESSAGE_CONTENT.",
  "no-model-spans":
    "Telemetry has arrived, but no call to a model is in it. Add an instrumentation for your model's client or your agent framework, by the GenAI or OpenInference conventions.",
};

const CONTENT_AWAITED = "Model calls have arrived without their messages, which may yet come as log records.";

function whyNoTurns(status: {
  modelCalls: number;
  messageLogs: number;
  spans: number;
  lastRejection: string | null;
  traces: Counts;
  problems: { message: string }[];
}): { reason: keyof typeof REASONS | "unreadable"; message: string } {
  const { traces, problems, lastRejection } = status;
  const because = (reason: keyof typeof REASONS) => ({ reason, message: REASONS[reason] });
  if (traces.withoutContent > 0) return because("no-content");
  if (traces.forContent > 0) return { reason: "waiting", message: CONTENT_AWAITED };
  if (traces.forParent > 0) return because("waiting-for-parent");
  if (traces.waiting > 0) return because("waiting");
  if (status.spans === 0 && lastRejection) return { reason: "unreadable", message: lastRejection };
  if (status.modelCalls + status.messageLogs === 0) return because("no-model-spans");
  return problems[0] ? { reason: "unreadable", message: problems[0].message } : because("no-content");
}
