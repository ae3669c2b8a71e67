const underWay = new Map<string, Promise<unknown>>();

/**
 * Lets callers that ask the same at the same moment share one query. Nothing is kept once it is answered. Agents send
 * hundreds of requests a second with one token, and the embedded database answers one query at a time.
 */
export function sharedRead<Value>(key: unknown[], read: () => Promise<Value>): Promise<Value> {
  const name = JSON.stringify(key);
  if (!underWay.has(name))
    underWay.set(
      name,
      read().finally(() => underWay.delete(name)),
    );
  return underWay.get(name) as Promise<Value>;
}
