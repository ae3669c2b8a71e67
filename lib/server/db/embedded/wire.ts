export interface Message {
  /** The protocol's type letter, or "startup" for a client's first message, which has none. */
  type: string;
  bytes: Buffer;
}

export function frame(type: string, body = ""): Buffer {
  const bytes = Buffer.from(`${type}....${body}`, "latin1");
  bytes.writeInt32BE(bytes.length - 1, 1);
  return bytes;
}

export interface Fault {
  severity?: string;
  code?: string;
  message?: string;
}

/** The body of an error is fields that each start with a letter and end with a zero. */
export function readFault({ bytes }: Message): Fault {
  const fields = bytes.toString("latin1", 5).split("\0");
  const field = (letter: string) => fields.find((each) => each.startsWith(letter))?.slice(1);
  return { severity: field("V"), code: field("C"), message: field("M") };
}

export function fatalFrame({ code, message }: Fault): Buffer {
  return frame("E", `SFATAL\0VFATAL\0C${code}\0M${message}\0\0`);
}

/** Cuts a byte stream into whole PostgreSQL protocol messages. */
export class MessageSplitter {
  private chunks: Buffer[] = [];
  private buffered = 0;
  private awaited = 0;
  private typeBytes: number;

  constructor({ expectStartup = false } = {}) {
    this.typeBytes = expectStartup ? 0 : 1;
  }

  push(chunk: Buffer): Message[] {
    this.chunks.push(chunk);
    this.buffered += chunk.length;
    // Joining only once a message is whole keeps large ones linear.
    if (this.buffered < this.awaited) return [];

    const messages: Message[] = [];
    let rest = Buffer.concat(this.chunks);
    this.awaited = 0;
    while (rest.length >= this.typeBytes + 4) {
      const size = this.typeBytes + rest.readUInt32BE(this.typeBytes);
      if (size < this.typeBytes + 4) throw new Error("Malformed PostgreSQL message.");
      if (size > rest.length) {
        this.awaited = size;
        break;
      }
      messages.push({
        type: this.typeBytes ? rest.toString("latin1", 0, 1) : "startup",
        bytes: rest.subarray(0, size),
      });
      rest = rest.subarray(size);
      this.typeBytes = 1;
    }
    this.chunks = [rest];
    this.buffered = rest.length;
    return messages;
  }
}
