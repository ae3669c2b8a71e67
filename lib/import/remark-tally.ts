import { plural } from "@/lib/display";
import type { Remark } from "./remark";

/** Keeps the first remark of each kind, and counts the other files that have one like it. */
export class RemarkTally {
  private readonly kinds = new Map<string, { first: Remark; others: number }>();

  add(remark: Remark): void {
    const kind = this.kinds.get(remark.code);
    if (kind) kind.others++;
    else this.kinds.set(remark.code, { first: remark, others: 0 });
  }

  remarks(): Remark[] {
    return [...this.kinds.values()].map(({ first, others }) =>
      others === 0
        ? first
        : { ...first, message: `${first.message} The same goes for ${plural(others, "other file")}.` },
    );
  }
}
