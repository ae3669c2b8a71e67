/** The name under which the sample is imported. A dataset made from an earlier sample has another, and lacks its story. */
export const SAMPLE_FILENAME = "sample-trial.jsonl";

/** A replay plays two of the sample's three variants. */
export const REPLAY_CONVERSATIONS = 180;
