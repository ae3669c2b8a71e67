import jStat from "jstat";

export const POWER = 0.8;

/**
 * How many observations in each of two groups would tell these two true shares apart four times in five. `design` is
 * the variance of their difference as a multiple of that for independent ones: under 1 for pairs, over 1 for repeats.
 */
export function sizeToTellApart(a: number, b: number, { alpha = 0.05, design = 1 } = {}): number {
  const z = (probability: number) => jStat.normal.inv(probability, 0, 1);
  const middle = (a + b) / 2;
  const ifAlike = z(1 - alpha / 2) * Math.sqrt(2 * middle * (1 - middle));
  const ifApart = z(POWER) * Math.sqrt(a * (1 - a) + b * (1 - b));
  return roundUp(design * ((ifAlike + ifApart) / (a - b)) ** 2);
}

/** The figure is rough, and should look so. */
function roundUp(size: number): number {
  const step = Math.max(5, 10 ** (Math.floor(Math.log10(size)) - 1));
  return Math.ceil(size / step) * step;
}
