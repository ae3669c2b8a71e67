/** For each dataset: turns a second, and turns that may wait to be classified. */
export function liveLimits(): { rate: number; backlog: number } {
  return { rate: setting("TURNWISE_LIVE_RATE", 5000), backlog: setting("TURNWISE_LIVE_BACKLOG", 1_000_000) };
}

function setting(name: string, usual: number): number {
  const text = process.env[name];
  if (!text) return usual;
  if (!/^[1-9]\d*$/.test(text)) throw new Error(`${name} must be a whole number above 0, not "${text}".`);
  return Number(text);
}
