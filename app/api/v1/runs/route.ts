import { readJson } from "@/app/_http/request";
import { route } from "@/app/_http/route";
import { runRequestSchema, startRuns } from "@/lib/server/runs/start";

export const POST = route(async ({ actor, request }) =>
  Response.json({ runs: await startRuns(actor, await readJson(request, runRequestSchema)) }, { status: 202 }),
);
