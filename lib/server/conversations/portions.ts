import { db } from "../db/client";

/** How much text is in memory at once. A conversation that is larger goes alone. */
export const PORTION_BYTES = 4_000_000;

/** Splits conversations, in their order, into portions that are each small enough to load. */
export async function* inPortions(ids: string[], most = ids.length): AsyncGenerator<string[]> {
  for (let start = 0; start < ids.length; start += most) {
    const page = ids.slice(start, start + most);
    const rows = await db().conversation.findMany({ where: { id: { in: page } }, select: { id: true, bytes: true } });
    const sizes = new Map(rows.map(({ id, bytes }) => [id, bytes]));
    let portion: string[] = [];
    let room = PORTION_BYTES;
    for (const id of page) {
      const size = sizes.get(id) ?? 0;
      if (size > room && portion.length > 0) {
        yield portion;
        [portion, room] = [[], PORTION_BYTES];
      }
      portion.push(id);
      room -= size;
    }
    yield portion;
  }
}
