export type Query = Record<string, string | number | undefined | null>;

export function withQuery(path: string, query: Query = {}): string {
  const pairs = Object.entries(query).filter(([, value]) => value !== undefined && value !== null && value !== "");
  const search = new URLSearchParams(pairs.map(([name, value]) => [name, String(value)])).toString();
  return search ? `${path}?${search}` : path;
}

export function datasetPath(id: string, query?: Query): string {
  return withQuery(`/datasets/${id}`, query);
}

export function experimentPath(id: string): string {
  return `/experiments/${id}`;
}

export function connectPath(datasetId: string): string {
  return datasetPath(datasetId, { connect: "open" });
}

export function scenarioPath(id: string, version?: number | null): string {
  return withQuery(`/scenarios/${encodeURIComponent(id)}`, { version });
}

/** The form of Try a fix. `query` is the table's filter, with `conversation` and `turn` for a single flag. */
export function fixPath(datasetId: string, query: Query): string {
  return withQuery(`/datasets/${datasetId}/fix`, query);
}

export function teachPath(datasetId: string, label?: string): string {
  return withQuery(`/datasets/${datasetId}/teach`, { label });
}

/**
 * `turn` is an index from 0. The address numbers it from 1, as people see it.
 * `table` is the query of the table that the link is in.
 */
export function conversationPath(
  datasetId: string,
  id: string,
  at: { turn?: number | null; run?: string; table?: string } = {},
): string {
  return withQuery(`/datasets/${datasetId}/conversations/${id}`, {
    run: at.run,
    turn: at.turn == null ? null : at.turn + 1,
    table: at.table,
  });
}
