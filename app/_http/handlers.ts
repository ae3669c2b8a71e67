import type { z } from "zod";
import type { PathParams, RouteName, Routes } from "@/lib/api/routes";
import type { Person } from "@/lib/server/access/actor";
import type { Sender } from "@/lib/server/access/sender";
import type { Download } from "./download";

/** What a handler is given. The caller is known and the input is valid by then. */
interface Call<Name extends RouteName> {
  request: Request;
  actor: Routes[Name] extends { role: null }
    ? undefined
    : Routes[Name] extends { ingest: true }
      ? Person | Sender
      : Person;
  params: PathParams<Name>;
  query: Routes[Name] extends { query: infer Schema } ? z.output<Schema> : undefined;
  body: Routes[Name] extends { body: infer Body }
    ? Body extends "file"
      ? AsyncIterable<Uint8Array>
      : z.output<Body>
    : undefined;
}

type Answer<Route> = Route extends { output: infer Schema }
  ? Promise<z.output<Schema>>
  : Route extends { downloads: infer Types }
    ? Promise<Download & { format: keyof Types }>
    : Route extends { setsSession: true }
      ? Promise<Headers>
      : Promise<void>;

/** A handler for each route of a group. One that is missing, or returns the wrong shape, fails the type check. */
export type Handlers<Group> = { [Name in keyof Group & RouteName]: (call: Call<Name>) => Answer<Routes[Name]> };
