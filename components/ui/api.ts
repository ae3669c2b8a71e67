const UNREACHABLE = "The server cannot be reached. Check that it is running, and try again.";

export class ApiError extends Error {
  /** `status` is 0 when no answer came. */
  constructor(
    message: string,
    readonly status: number,
  ) {
    super(message);
  }
}

export function failureOf(status: number, body: string): ApiError {
  try {
    return new ApiError(JSON.parse(body).error.message, status);
  } catch {
    return new ApiError(status ? `The server answered ${status}.` : UNREACHABLE, status);
  }
}

export async function api<Result = void>(method: string, path: string, body?: unknown): Promise<Result> {
  const init =
    body === undefined ? {} : { headers: { "content-type": "application/json" }, body: JSON.stringify(body) };
  const response = await fetch(path, { method, ...init }).catch(() => undefined);
  const text = (await response?.text()) ?? "";
  if (!response?.ok) throw failureOf(response?.status ?? 0, text);
  return text ? JSON.parse(text) : (undefined as Result);
}
