import { readJson } from "@/app/_http/request";
import { route } from "@/app/_http/route";
import { auditPlanSchema, planAudit } from "@/lib/server/audits/plan";

export const POST = route(async ({ actor, request }) => planAudit(actor, await readJson(request, auditPlanSchema)));
