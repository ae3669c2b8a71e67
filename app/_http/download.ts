export interface Download {
  /** Without its extension, which is the format. */
  name: string;
  format: string;
  parts: AsyncIterable<string> | string[];
}

/** Each chunk costs a trip through Next's streams and a system call. */
const CHUNK_BYTES = 256_000;
/** A sparse export must still send something, and notice that it was cancelled. */
const LONGEST_HOLD_MS = 250;

async function* inChunks(parts: Download["parts"]): AsyncGenerator<Buffer> {
  const held: Buffer[] = [];
  let [size, dueAt] = [0, 0];
  for await (const part of parts) {
    const bytes = Buffer.from(part);
    held.push(bytes);
    size += bytes.length;
    if (size < CHUNK_BYTES && Date.now() < dueAt) continue;
    yield Buffer.concat(held.splice(0));
    [size, dueAt] = [0, Date.now() + LONGEST_HOLD_MS];
  }
  yield Buffer.concat(held);
}

/** Streams text as a file. Parts are made only as the client is ready for them. */
export function download({ name, format, parts }: Download, mediaTypes: Record<string, string>): Response {
  const iterator = inChunks(parts);
  const body = new ReadableStream({
    async pull(controller) {
      const next = await iterator.next();
      if (next.done) controller.close();
      else controller.enqueue(next.value);
    },
    cancel: async () => void (await iterator.return(undefined)),
  });
  const safeName = encodeURIComponent(`${name}.${format}`.replace(/[^\p{L}\p{N}._-]+/gu, "-"));
  return new Response(body, {
    headers: {
      "content-type": `${mediaTypes[format]}; charset=utf-8`,
      "content-disposition": `attachment; filename*=UTF-8''${safeName}`,
    },
  });
}
