import type { z } from "zod";
import type { Role } from "@/lib/roles";

export interface Route {
  summary: string;
  description?: string;
  /** The least role that its verb accepts, or null if it needs no token. The verb checks it, since pages call verbs too. */
  role: Role | null;
  /** An ingest token may call it too. Its handler is then given a `Sender`, which only a verb made for one accepts. */
  ingest?: true;
  query?: z.ZodObject | z.ZodPipe;
  /** A `file` is handed on as a stream. Anything else is JSON. */
  body?: z.ZodType | "file";
  /** If it is not 200, or 204 for a route that returns nothing. */
  status?: 201 | 202;
  /** It types and documents the response, but does not filter it. */
  output?: z.ZodType;
  /** The media type of each format, for a route that answers with a file. */
  downloads?: Record<string, string>;
  setsSession?: true;
}

/** Routes by method and path, such as `GET /api/v1/datasets/{id}`. */
export type RouteGroup = Record<`${"GET" | "POST" | "PUT" | "PATCH" | "DELETE"} /api/${string}`, Route>;

export function splitRouteName(name: string): { method: string; path: string } {
  const [method = "", path = ""] = name.split(" ");
  return { method, path };
}

export function successStatus({ status, output, downloads }: Route): number {
  return status ?? (output || downloads ? 200 : 204);
}
