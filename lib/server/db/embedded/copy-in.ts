import { frame, type Message } from "./wire";

const COPY_IN = /^COPY [^;]* FROM STDIN \(FORMAT binary\)\0$/;
/** Binary, with no columns listed: the driver reads only the message's type. */
const INVITATION = frame("G", "\x01\0\0");

/** PGlite cannot wait for input in the middle of a statement, so a COPY is held back until all its rows have come. */
export class CopyIn {
  private held?: Buffer[];

  constructor(private readonly send: (bytes: Buffer) => void) {}

  /** The message to run, if there is one yet. */
  pass(message: Message): Message | undefined {
    const { type, bytes } = message;
    if (!this.held) {
      if (type !== "Q" || !COPY_IN.test(bytes.toString("latin1", 5))) return message;
      this.held = [bytes];
      this.send(INVITATION);
      return undefined;
    }
    this.held.push(bytes);
    if (type !== "c" && type !== "f") return undefined;
    const whole = Buffer.concat(this.held);
    this.held = undefined;
    return { type: "Q", bytes: whole };
  }
}
