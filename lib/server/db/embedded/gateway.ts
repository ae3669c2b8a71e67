import type { Socket } from "node:net";
import type { PGlite } from "@electric-sql/pglite";
import { logError } from "../../log";
import { CopyIn } from "./copy-in";
import { BACKGROUND_APPLICATION, Turnstile } from "./turnstile";
import { type Fault, fatalFrame, frame, type Message, MessageSplitter, readFault } from "./wire";

const IDLE = "I".charCodeAt(0);
const SYNC = frame("S");
const ROLLBACK = frame("Q", "ROLLBACK\0");

/**
 * Lets many connections share PGlite's one session. A connection holds the session from its first message until
 * the backend says that it is idle, so that queries and transactions never interleave.
 *
 * After a crash PGlite answers nothing, not even with an error, so the gateway gives every caller the crash's cause.
 */
export class Gateway {
  private readonly turnstile = new Turnstile();
  private crash?: Fault;

  constructor(
    private readonly database: Promise<PGlite>,
    private readonly onCrash: (cause: Fault) => void,
  ) {}

  /** Does nothing after a crash. */
  async exclusively(work: (database: PGlite) => Promise<unknown>): Promise<void> {
    const release = await this.turnstile.enter({ inBackground: false });
    try {
      if (!this.crash) await work(await this.database);
    } catch (error) {
      this.notice(error as Fault);
      throw error;
    } finally {
      release();
    }
  }

  async serve(socket: Socket): Promise<void> {
    const splitter = new MessageSplitter({ expectStartup: true });
    const copyIn = new CopyIn((bytes) => socket.write(bytes));
    let release: (() => void) | undefined;
    let inBackground = false;
    try {
      for await (const bytes of socket) {
        // A query is five messages, and a write for each would cost about as much as a small query does.
        socket.cork();
        for (const received of splitter.push(bytes)) {
          if (received.type === "X") return socket.uncork();
          const message = copyIn.pass(received);
          if (!message) continue;
          if (message.type === "startup")
            inBackground = message.bytes.includes(`application_name\0${BACKGROUND_APPLICATION}\0`);
          release ??= await this.turnstile.enter({ inBackground });
          // PGlite also says "ready" after an error in the middle of a query, which would put the client out of step.
          const endsRequest = ["S", "Q", "startup"].includes(message.type);
          const isDue = ({ type }: Message) => (type === "Z" ? endsRequest : type !== "G" || message === received);
          const replies = (await this.execute(message.bytes)).filter(isDue);
          if (this.crash) return await sendLast(socket, fatalFrame(this.crash));
          if (replies.length > 0) socket.write(Buffer.concat(replies.map((reply) => reply.bytes)));
          if (replies.findLast((reply) => reply.type === "Z")?.bytes[5] === IDLE) {
            release();
            release = undefined;
          }
        }
        socket.uncork();
      }
    } catch (error) {
      if (!socket.errored) logError("embedded database request failed", error);
    } finally {
      socket.destroy();
      if (release)
        await this.execute(SYNC)
          .then(() => this.execute(ROLLBACK))
          .finally(release);
    }
  }

  private async execute(message: Uint8Array): Promise<Message[]> {
    if (this.crash) return [];
    const chunks: Buffer[] = [];
    // The bytes are a view of PGlite's memory, so they are copied.
    await (await this.database).execProtocolRawStream(message, { onRawData: (data) => chunks.push(Buffer.from(data)) });
    const replies = new MessageSplitter().push(Buffer.concat(chunks));
    for (const reply of replies) if (reply.type === "E") this.notice(readFault(reply));
    return replies;
  }

  private notice(fault: Fault): void {
    if (this.crash || (fault.severity !== "PANIC" && fault.severity !== "FATAL")) return;
    this.crash = fault;
    this.onCrash(fault);
  }
}

function sendLast(socket: Socket, bytes: Buffer): Promise<void> {
  return new Promise((resolve) => socket.end(bytes, () => resolve()));
}
