import { settingCookies, toErrorResponse } from "@/app/_http/response";
import { finishSignIn } from "@/lib/server/sso/flow";

/** The only route of better-auth's that is mounted. */
export async function GET(request: Request): Promise<Response> {
  try {
    const { location, cookies } = await finishSignIn(new URL(request.url).search, request.headers);
    const headers = settingCookies(cookies);
    headers.set("location", location);
    return new Response(null, { status: 303, headers });
  } catch (error) {
    return toErrorResponse(error);
  }
}
