import { z } from "zod";
import { bodyBytes, localPath, readJson, requireSameOrigin } from "@/app/_http/request";
import { settingCookies, toErrorResponse } from "@/app/_http/response";
import { startSignIn } from "@/lib/server/sso/flow";

const text = z.string().max(200).optional();
const startSchema = z.strictObject({
  destination: z.string().optional(),
  invitation: text,
  code: text,
  askAgain: z.boolean().optional(),
});

/** For our own pages. It answers with the provider's address, since their policy lets no form lead to another site. */
export async function POST(request: Request): Promise<Response> {
  try {
    requireSameOrigin(request);
    const start = await readJson(bodyBytes(request), startSchema);
    const { url, cookies } = await startSignIn({ ...start, destination: localPath(start.destination) });
    return Response.json({ url }, { headers: settingCookies(cookies) });
  } catch (error) {
    return toErrorResponse(error);
  }
}
