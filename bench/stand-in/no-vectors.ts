// Takes the place of lib/server/vectors/bases.ts where the benchmarks' worker chooses how to score.
export const isBase = () => false;
