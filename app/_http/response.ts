import { z } from "zod";
import { ERROR_STATUS, type ErrorCode, type InvalidField } from "@/lib/api/errors";
import { invalidFields } from "@/lib/api/invalid-fields";
import { type Route, successStatus } from "@/lib/api/routes/route";
import { DISK_FULL, isDiskFull, isServiceError } from "@/lib/server/errors";
import { logError } from "@/lib/server/log";
import { storable } from "@/lib/storable";
import { type Download, download } from "./download";
import { publicOrigin } from "./request";

/** `answer` is what the route's handler returned, which `Handlers` ties to the route's declaration. */
export function successResponse(route: Route, answer: unknown, request: Request): Response {
  const status = successStatus(route);
  if (route.output) return Response.json(answer, { status });
  if (route.downloads) return download(answer as Download, route.downloads);
  return new Response(null, { status, headers: route.setsSession && sessionHeaders(answer as Headers, request) });
}

/** By each request, since only a proxy or TURNWISE_URL can say that the browser came by https. */
function sessionHeaders(headers: Headers, request: Request): Headers {
  if (!publicOrigin(request.headers).startsWith("https:")) return headers;
  return settingCookies(headers.getSetCookie().map((cookie) => `${cookie}; Secure`));
}

export function settingCookies(cookies: string[]): Headers {
  return new Headers(cookies.map((cookie): [string, string] => ["set-cookie", cookie]));
}

export function errorResponse(code: ErrorCode, message: string, fields?: InvalidField[]): Response {
  return Response.json({ error: { code, message, fields } }, { status: ERROR_STATUS[code] });
}

export function toErrorResponse(error: unknown): Response {
  if (isServiceError(error)) {
    const response = errorResponse(error.code, error.message);
    if (error.retryAfter) response.headers.set("retry-after", String(error.retryAfter));
    return response;
  }
  if (error instanceof z.ZodError) {
    const fields = invalidFields(error);
    return errorResponse("invalid", storable(fields.map(({ message }) => message).join(" ")), fields);
  }
  logError("request failed", error);
  if (isDiskFull(error)) return errorResponse("disk_full", DISK_FULL);
  return errorResponse("internal", "Something went wrong on the server. Its log has the cause.");
}
