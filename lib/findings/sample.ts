import { type Case, type Evidence, MOST_CASES } from "./case";

/** Gathers evidence from a stream in flat memory. It keeps the same cases that the server would read. */
export class CaseSample {
  private kept: { fingerprint: string; found: Case }[] = [];
  private classified = 0;
  private readonly flagged = new Map<string, number>();

  add(fingerprint: string, found: Case): void {
    this.classified++;
    for (const label of new Set(found.flags.map((flag) => flag.label))) {
      this.flagged.set(label, (this.flagged.get(label) ?? 0) + 1);
    }
    if (this.kept.push({ fingerprint, found }) >= 2 * MOST_CASES) this.trim();
  }

  evidence(): Evidence {
    this.trim();
    const cases = this.kept.map(({ found }) => found);
    return { cases, classified: this.classified, flagged: Object.fromEntries(this.flagged) };
  }

  private trim(): void {
    this.kept = this.kept.sort((a, b) => (a.fingerprint < b.fingerprint ? -1 : 1)).slice(0, MOST_CASES);
  }
}
