import { plural } from "@/lib/display";
import type { Conversation, Turn } from "@/lib/transcript/conversation";
import { startOf, timesIn } from "@/lib/transcript/start";
import { DayOrders, isAmbiguous, readTime } from "@/lib/transcript/time";
import type { Remark } from "../remark";
import { quoted } from "./checks/sample";

interface Trouble {
  conversations: number;
  example: string;
}

/** Turns the stamps of one file into times. A stamp that cannot be read costs its turn only the time. */
export class TurnTimes {
  private readonly orders = new DayOrders();
  private ambiguous?: Trouble;
  private unreadable?: Trouble;

  settle({ turns: stamped, metadata }: Pick<Conversation, "turns" | "metadata">): Turn[] {
    for (const { time } of stamped) this.orders.add(time);
    const unread: string[] = [];
    const turns = stamped.map((turn) => {
      if (!("time" in turn)) return turn;
      const { time: stamp, ...untimed } = turn;
      const time = readTime(stamp) ?? readTime(stamp, this.orders.proven);
      if (stamp && !time) unread.push(stamp);
      return time ? { ...turn, time } : untimed;
    });
    const inDoubt = [...unread, ...(startOf({ turns, metadata }) ? [] : timesIn(metadata))].find(isAmbiguous);
    this.ambiguous = counted(this.ambiguous, inDoubt);
    this.unreadable = counted(
      this.unreadable,
      unread.find((stamp) => !isAmbiguous(stamp)),
    );
    return turns;
  }

  remarks(): Remark[] {
    const where = ({ conversations, example }: Trouble) =>
      `in ${plural(conversations, "conversation")}, such as ${quoted([example])},`;
    const remarks = {
      "ambiguous-dates":
        this.ambiguous &&
        `Dates ${where(this.ambiguous)} are ambiguous: either the day or the month could come first. The turns are kept without those times. Write dates year first, as in 2026-03-31.`,
      "unreadable-times":
        this.unreadable &&
        `Times ${where(this.unreadable)} could not be read. The turns are kept without them. Write times as in 2026-03-31T09:30:00Z.`,
    };
    return Object.entries(remarks).flatMap(([code, message]) =>
      message ? [{ type: "remark", level: "note", code, message }] : [],
    );
  }
}

function counted(trouble: Trouble | undefined, example: unknown): Trouble | undefined {
  if (example === undefined) return trouble;
  return { conversations: (trouble?.conversations ?? 0) + 1, example: trouble?.example ?? String(example) };
}
