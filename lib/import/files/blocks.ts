const BLOCK_BYTES = 64 * 1024;
const SPACE = 0x20;

/** The bytes in blocks that do not depend on how they arrived, and that end between words, so in no character. */
export async function* inBlocks(bytes: AsyncIterable<Uint8Array>): AsyncGenerator<Buffer> {
  let held: Uint8Array[] = [];
  let length = 0;
  try {
    for await (const chunk of bytes) {
      held.push(chunk);
      length += chunk.length;
      if (length < BLOCK_BYTES) continue;
      let rest = Buffer.concat(held);
      while (rest.length >= BLOCK_BYTES) {
        const end = rest.subarray(0, BLOCK_BYTES).findLastIndex((byte) => byte <= SPACE) + 1 || BLOCK_BYTES;
        yield rest.subarray(0, end);
        rest = rest.subarray(end);
      }
      [held, length] = [[rest], rest.length];
    }
  } catch (fault) {
    // What came before a fault, such as the end of a cut-off archive, is still read.
    yield Buffer.concat(held);
    throw fault;
  }
  yield Buffer.concat(held);
}
