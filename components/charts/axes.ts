/** Whole turn numbers: the first, then round steps. */
export function turnTicks(last: number): number[] {
  const step = [1, 2, 5, 10, 20, 50, 100, 200, 500, 1000, 2000].find((size) => last / size <= 9) ?? 5000;
  return [...new Set([1, ...Array.from({ length: Math.floor(last / step) }, (_, index) => (index + 1) * step)])];
}

export function axisPercent(share: number): string {
  return `${Number((100 * share).toFixed(1))}%`;
}

/** An axis from 0 with round ticks, the last of them at or over `highest`. */
export function shareAxis(highest: number) {
  const step = [0.005, 0.01, 0.02, 0.05, 0.1, 0.2].find((size) => highest / size <= 5) ?? 0.2;
  const ticks = Array.from({ length: Math.max(1, Math.ceil(highest / step)) + 1 }, (_, index) => index * step);
  return { domain: [0, ticks.at(-1) ?? 1], ticks, tickFormatter: axisPercent };
}

export const shortCount = new Intl.NumberFormat("en-US", { notation: "compact" }).format;
