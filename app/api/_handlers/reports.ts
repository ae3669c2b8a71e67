import type { Handlers } from "@/app/_http/handlers";
import { reportToHtml } from "@/components/report-document/to-html";
import type { reportRoutes } from "@/lib/api/routes/reports";
import { reportCsv } from "@/lib/report/csv";
import { pinExample, removeExample } from "@/lib/server/analytics/reports/change-examples";
import { deleteReport, editReport } from "@/lib/server/analytics/reports/edit";
import { exportReport, getReport, listReports } from "@/lib/server/analytics/reports/get";
import { planReport } from "@/lib/server/analytics/reports/plan";
import { createReport, refreshReport } from "@/lib/server/analytics/reports/save";
import { turnsBehind } from "@/lib/server/analytics/reports/turns-behind";

export const reportHandlers: Handlers<typeof reportRoutes> = {
  "GET /api/v1/reports": async ({ actor }) => ({ reports: await listReports(actor) }),
  "POST /api/v1/reports": ({ actor, body }) => createReport(actor, body),
  "POST /api/v1/reports/plans": ({ actor, body }) => planReport(actor, body),
  "GET /api/v1/reports/{id}": ({ actor, params, query }) => getReport(actor, params.id, query.version),
  "PATCH /api/v1/reports/{id}": ({ actor, params, body }) => editReport(actor, params.id, body),
  "DELETE /api/v1/reports/{id}": ({ actor, params }) => deleteReport(actor, params.id),
  "POST /api/v1/reports/{id}/versions": ({ actor, params, body }) => refreshReport(actor, params.id, body),
  "GET /api/v1/reports/{id}/turns": ({ actor, params, query: { version, page, ...mark } }) =>
    turnsBehind(actor, params.id, mark, { version, page }),
  "PUT /api/v1/reports/{id}/pins": ({ actor, params, body }) => pinExample(actor, params.id, body),
  "POST /api/v1/reports/{id}/removals": ({ actor, params, body }) => removeExample(actor, params.id, body),
  "GET /api/v1/reports/{id}/export": async ({ actor, params, query: { format, table, version, text } }) => {
    const report = await exportReport(actor, params.id, { version, includeText: text && format === "html" });
    return format === "csv"
      ? { name: `${report.title} ${table}`, format, parts: reportCsv(report.data, table) }
      : { name: report.title, format, parts: [await reportToHtml(report)] };
  },
};
