/** Loads each item in order, and the next one meanwhile, so that the database works while its last answer is used. */
export async function* readAhead<Item, Loaded>(
  items: Iterable<Item> | AsyncIterable<Item>,
  load: (item: Item) => PromiseLike<Loaded>,
): AsyncGenerator<Loaded> {
  let earlier: Promise<Loaded> | undefined;
  for await (const item of items) {
    const next = Promise.resolve(load(item));
    // It may fail before it is awaited, or after the reader has left.
    next.catch(() => {});
    if (earlier) yield await earlier;
    earlier = next;
  }
  if (earlier) yield await earlier;
}
