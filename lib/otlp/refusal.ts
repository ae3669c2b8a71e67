/** A request that would fail again, so its status is one that exporters do not retry. */
export class Refusal extends Error {
  constructor(
    readonly status: 400 | 404 | 413 | 415,
    message: string,
  ) {
    super(message);
  }
}
