import { openAsBlob } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";

const POLL_MS = 250;
/** A long wait is polled less often, so that watching the work does not slow it. */
const POLL_SHARE = 0.03;

export type Client = ReturnType<typeof createClient>;

export function createClient(url: string, token: string) {
  const headers = { authorization: `Bearer ${token}` };
  async function call(method: string, path: string, body?: BodyInit): Promise<Response> {
    const response = await fetch(url + path, { method, body, headers });
    if (!response.ok) throw new Error(`${method} ${path}: ${await response.text()}`);
    return response;
  }
  const json = async (method: string, path: string, body?: object) =>
    (await call(method, `/api/v1${path}`, body && JSON.stringify(body))).json();
  const statusOf = async (id: string): Promise<string> => (await json("GET", `/datasets/${id}`)).status;

  return {
    url,
    headers,
    call,
    json,
    statusOf,
    read: async (path: string) => (await call("GET", path)).body?.pipeTo(new WritableStream()),
    upload: async (id: string, path: string) => call("POST", `/api/v1/datasets/${id}/imports`, await openAsBlob(path)),
    async newDataset(name: string): Promise<string> {
      const { id } = await json("POST", "/datasets", { name });
      await json("POST", "/runs", { datasetIds: [id], classifier: "builtin-fast" });
      return id;
    },
    async waitWhile(id: string, ...statuses: string[]): Promise<void> {
      const started = Date.now();
      while (statuses.includes(await statusOf(id))) await sleep(Math.max(POLL_MS, POLL_SHARE * (Date.now() - started)));
    },
  };
}
