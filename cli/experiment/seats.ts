import { createHash } from "node:crypto";
import type { Seat } from "@/lib/experiment/seat";
import { baseUrlSchema, type Endpoint } from "@/lib/llm/endpoint";

/** Each is a list of NAME=VALUE. */
export interface SeatOptions {
  agent?: string[];
  seat?: string[];
  endpoint?: string[];
}

/** What the user's own agent is asked for, unless it is given a name. */
const OWN_MODEL = "own-agent";

/** The seats and addresses that the flags name. No error quotes an address, which may hold a key by mistake. */
export class Seating {
  /** By agent's name. */
  readonly seats: Record<string, Seat>;
  readonly addresses = new Map<string, Omit<Endpoint, "model">>();
  private readonly idsByName = new Map<string, string>();
  private readonly urlsByVariable = new Map<string, string>();

  constructor({ agent = [], seat = [], endpoint = [] }: SeatOptions) {
    for (const [name, url] of pairs("--endpoint", "NAME=URL", endpoint))
      this.idsByName.set(name, this.addAddress("--endpoint", name, url));
    const seats = [
      ...pairs("--seat", "AGENT=MODEL", seat).map(([name, model]) => [name, this.seatOn(model)] as const),
      ...pairs("--agent", "AGENT=URL", agent).map(([name, value]) => [name, this.ownAgent(name, value)] as const),
    ];
    const twice = seats.find(([name], place) => seats.findIndex(([other]) => other === name) < place);
    if (twice) throw new Error(`${twice[0]} is given two seats.`);
    this.seats = Object.fromEntries(seats);
  }

  /** "a+b@local". A model's own name may hold "@", so that names an endpoint only if --endpoint gave it. */
  team(models: string): Seat[] {
    return models.split("+").map((model) => this.seatOn(model));
  }

  private seatOn(model: string): Seat {
    const at = model.lastIndexOf("@");
    const name = model.slice(at + 1);
    if (at >= 0 && /^https?:/.test(name))
      throw new Error("Name the address with --endpoint NAME=URL, and then write MODEL@NAME.");
    const endpointId = at > 0 ? this.idsByName.get(name) : undefined;
    return endpointId ? { model: model.slice(0, at), endpointId } : { model };
  }

  private ownAgent(name: string, value: string): Seat {
    const [, model = OWN_MODEL, url = value] = /^(.+?)@(https?:.*)$/.exec(value) ?? [];
    return { model, endpointId: this.addAddress("--agent", name, url), own: true };
  }

  /** The id changes with the address, so that one agent's conversations are never resumed as another's. */
  private addAddress(flag: string, name: string, url: string): string {
    const { data, error } = baseUrlSchema.safeParse(url);
    if (error) throw new Error(`${flag} ${name}: ${error.issues[0]?.message}`);
    const baseUrl = data.replace(/(\/chat\/completions)?\/*$/, "");
    const variable = `TURNWISE_KEY_${name.toUpperCase().replace(/[^A-Z0-9]+/g, "_")}`;
    if ((this.urlsByVariable.get(variable) ?? baseUrl) !== baseUrl)
      throw new Error(`${flag} ${name}: two addresses would share the key in ${variable}. Rename one.`);
    this.urlsByVariable.set(variable, baseUrl);
    const id = `${name}-${createHash("sha256").update(baseUrl).digest("hex").slice(0, 6)}`;
    this.addresses.set(id, { baseUrl, apiKey: process.env[variable] || undefined });
    return id;
  }
}

function pairs(flag: string, form: string, given: string[]): [name: string, value: string][] {
  return given.map((text) => {
    const [, name, value] = /^((?!https?:)[^=]+)=(.+)$/.exec(text) ?? [];
    if (!name || !value) throw new Error(`${flag} takes ${form}.`);
    return [name, value];
  });
}
