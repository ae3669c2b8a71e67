// PostgreSQL's binary format for COPY. Text goes in as it is, so that neither side escapes or parses it.

const HEADER = Buffer.from("PGCOPY\n\xff\r\n\0\0\0\0\0\0\0\0\0", "latin1");
const NULL = -1;
const END = -1;
const JSONB_VERSION = "\x01";
const EPOCH_MS = Date.UTC(2000, 0, 1);

/** For a column of type text, integer, timestamptz or bytea. `jsonb()` gives one for that type. */
export type Cell = string | number | Date | Buffer | undefined;

export const jsonb = (value: unknown): Cell => (value == null ? undefined : JSONB_VERSION + JSON.stringify(value));

export function encodeRows(rows: Cell[][]): Buffer {
  let size = HEADER.length + 2;
  for (const row of rows) {
    size += 2 + 4 * row.length;
    for (const cell of row) size += sizeOf(cell);
  }
  const bytes = Buffer.allocUnsafe(size);
  let at = HEADER.copy(bytes);
  for (const row of rows) {
    at = bytes.writeInt16BE(row.length, at);
    for (const cell of row) {
      const length = write(bytes, cell, at + 4);
      at = bytes.writeInt32BE(length, at) + Math.max(0, length);
    }
  }
  bytes.writeInt16BE(END, at);
  return bytes;
}

function sizeOf(cell: Cell): number {
  if (cell == null) return 0;
  if (typeof cell === "string") return Buffer.byteLength(cell);
  if (typeof cell === "number") return 4;
  return cell instanceof Date ? 8 : cell.length;
}

/** Returns the cell's length. */
function write(bytes: Buffer, cell: Cell, at: number): number {
  if (cell == null) return NULL;
  if (typeof cell === "string") return bytes.write(cell, at);
  if (typeof cell === "number") return bytes.writeInt32BE(cell, at) - at;
  if (cell instanceof Date) return bytes.writeBigInt64BE(BigInt(cell.getTime() - EPOCH_MS) * 1000n, at) - at;
  return cell.copy(bytes, at);
}
