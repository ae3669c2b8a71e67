const PREFIX = "turnwise-draft:";

/** One user's unsent input, for as long as the browser's tab lasts. */
export class TabStorage {
  private readonly prefix: string;
  /** What the browser would not store, because its storage is full or switched off. It lasts until a reload. */
  private readonly overflow = new Map<string, string>();

  constructor(userId: string) {
    this.prefix = `${PREFIX}${userId}:`;
  }

  read(name: string): unknown {
    return attempt(() => JSON.parse(this.overflow.get(name) ?? sessionStorage.getItem(this.prefix + name) ?? ""));
  }

  /** `undefined` removes it. */
  write(name: string, value: unknown): void {
    this.overflow.delete(name);
    attempt(() => sessionStorage.removeItem(this.prefix + name));
    if (value === undefined) return;
    const text = JSON.stringify(value);
    try {
      sessionStorage.setItem(this.prefix + name, text);
    } catch {
      this.overflow.set(name, text);
    }
  }

  /** A session can end without a sign-out, and someone else then sign in. */
  dropOtherUsers(): void {
    dropDrafts((key) => !key.startsWith(this.prefix));
  }
}

export function dropDrafts(isDropped: (key: string) => boolean = () => true): void {
  attempt(() => {
    for (const key of Object.keys(sessionStorage))
      if (key.startsWith(PREFIX) && isDropped(key)) sessionStorage.removeItem(key);
  });
}

function attempt<Result>(work: () => Result): Result | undefined {
  try {
    return work();
  } catch {
    return undefined;
  }
}
