import { z } from "zod";
import type { Endpoint } from "./endpoint";
import { CompatibleApi } from "./error-body";

const TIMEOUT_MS = 5000;
const MOST_MODELS = 1000;

const entries = z.array(z.object({ id: z.string() }));
/** Together answers with the bare list. */
const listSchema = z.union([entries, z.object({ data: entries }).transform(({ data }) => data)]);

/** What `GET /models` names. Many endpoints have no such list, so any failure means none. */
export async function offeredModels({ baseUrl, apiKey }: Endpoint): Promise<string[]> {
  const api = new CompatibleApi({ baseURL: baseUrl, apiKey: apiKey ?? "none", maxRetries: 0, logLevel: "off" });
  const body = await api.get("/models", { signal: AbortSignal.timeout(TIMEOUT_MS) }).catch(() => undefined);
  const ids = (listSchema.safeParse(body).data ?? []).map(({ id }) => id);
  return [...new Set(ids)]
    .filter((id) => id.length <= 200)
    .sort()
    .slice(0, MOST_MODELS);
}
