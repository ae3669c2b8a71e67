import { execFile } from "node:child_process";
import { promisify } from "node:util";
import { parseJsonl } from "./conversations";
import { newTeam } from "./team";

/** An empty dataset, and an ingest token for it. */
export async function newConnection(site) {
  const { owner } = await newTeam(site);
  const { id } = await owner.json("POST", "/api/v1/datasets", { name: "Production" });
  const path = `/api/v1/datasets/${id}`;
  const { token } = await owner.json("POST", `${path}/ingest-tokens`, { name: "Agents" });
  return {
    destination: { origin: site.url, datasetId: id, token },
    status: () => owner.json("GET", `${path}/connection`),
    /** Each conversation's messages, as `speaker: content`. */
    messages: async () =>
      parseJsonl(await (await owner.send("GET", `${path}/export`)).text()).map(({ turns }) =>
        turns.filter(({ kind = "message" }) => kind === "message").map((turn) => `${turn.speaker}: ${turn.content}`),
      ),
  };
}

/** Pastes lines into a shell that inherits nothing, and then runs a program in it. */
export function afterPasting(lines, program, { env = {}, cwd = undefined } = {}) {
  const options = { cwd, env: { PATH: process.env.PATH, ...env } };
  return promisify(execFile)("bash", ["--norc", "-ec", `${lines}\n"$@"`, "bash", ...program], options);
}
