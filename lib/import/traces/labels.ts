import type { JsonObject } from "../records/json";

const PRIVATE_NAME = /key|secret|token|password|auth|credential|cookie|^(ls|lc|langgraph|checkpoint)_/i;
const ENVIRONMENT_NAME = /^[A-Z][A-Z\d]*_[A-Z\d_]+$/;

/** Short labels only: trace metadata also holds keys, environment settings and copies of the messages. */
export function labelsOf(fields: JsonObject): JsonObject {
  const isLabel = (value: unknown) =>
    typeof value === "string"
      ? value !== "" && value.length <= 200 && !/^(pk-|sk-|lsv2_|Bearer )/.test(value)
      : typeof value === "number" || typeof value === "boolean";
  return Object.fromEntries(
    Object.entries(fields).filter(([name, value]) => {
      const values = [value].flat();
      return !PRIVATE_NAME.test(name) && !ENVIRONMENT_NAME.test(name) && values.length > 0 && values.every(isLabel);
    }),
  );
}
