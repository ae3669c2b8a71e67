import { onTestFinished, vi } from "vitest";

/** Makes a started endpoint the server's default model, and closes it when the test ends. */
export function setDefaultModel(endpoint) {
  vi.stubEnv("OPENAI_BASE_URL", endpoint.url);
  vi.stubEnv("TURNWISE_MODEL", "m");
  onTestFinished(() => {
    endpoint.close();
    vi.unstubAllEnvs();
  });
}
