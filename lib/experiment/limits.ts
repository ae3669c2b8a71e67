/** What one experiment on a server may ask for. */
export const MOST_REPEATS = 1000;
export const MOST_TRIALS = 5000;
