import { api } from "@/components/ui/api";
import { createClient, type ResponseOf, type Transport } from "@/lib/api/client";
import { mappingAsQuery } from "@/lib/api/mapping-as-query";
import { fileSize } from "@/lib/display";
import { MAX_FILE_BYTES, PREVIEW_BYTES, PREVIEW_ZIP_BYTES } from "@/lib/import/limits";
import type { Mapping } from "@/lib/import/mapping";

export type FilePreview = ResponseOf<"POST /api/v1/previews">;

/** How someone chose to read a file. */
export interface Choice {
  mapping: Mapping;
  remember: boolean;
}

/** XMLHttpRequest, because fetch reports no upload progress. */
function withProgress(signal: AbortSignal, onProgress: (sent: number) => void): Transport {
  return ({ method, path, body }) =>
    new Promise((resolve) => {
      const request = new XMLHttpRequest();
      request.open(method, path);
      request.upload.onprogress = (event) => onProgress(event.loaded);
      request.onloadend = () => resolve({ status: request.status, text: request.responseText });
      signal.addEventListener("abort", () => request.abort());
      request.send(body as Blob);
    });
}

/** With no mapping, the server uses what it remembers. An empty one asks for detection. */
function mappingQuery(mapping?: Mapping) {
  if (!mapping) return {};
  return { ...mappingAsQuery(mapping), useRemembered: "false" };
}

export function requireWithinLimit(file: File): void {
  if (file.size > MAX_FILE_BYTES) throw new Error(`It is over the limit of ${fileSize(MAX_FILE_BYTES)}. Split it.`);
}

/** Gives the import's id. */
export async function sendFile(
  datasetId: string,
  file: File,
  { mapping, remember, mask, tags = {} }: Partial<Choice> & { mask?: boolean; tags?: Record<string, string> },
  signal: AbortSignal,
  onProgress: (sent: number) => void,
): Promise<string> {
  signal.throwIfAborted();
  const send = createClient(withProgress(signal, onProgress));
  const tagged = Object.fromEntries(Object.entries(tags).map(([key, value]) => [`tag.${key}`, value]));
  const { id } = await send("POST /api/v1/datasets/{id}/imports", {
    params: { id: datasetId },
    query: {
      filename: file.name,
      ...mappingQuery(mapping),
      remember: remember ? "true" : undefined,
      mask: mask ? "true" : undefined,
      ...tagged,
    },
    body: file,
  });
  return id;
}

export async function previewFile(file: File, mapping?: Mapping, mask?: boolean): Promise<FilePreview> {
  return api("POST /api/v1/previews", {
    query: { filename: file.name, ...mappingQuery(mapping), mask: mask ? "true" : undefined },
    body: file.size <= PREVIEW_ZIP_BYTES && (await isZip(file)) ? file : file.slice(0, PREVIEW_BYTES),
  });
}

async function isZip(file: File): Promise<boolean> {
  return (await file.slice(0, 4).text()) === "PK\x03\x04";
}
