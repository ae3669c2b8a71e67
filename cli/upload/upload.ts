import { basename, resolve } from "node:path";
import { mappingAsQuery } from "@/lib/api/mapping-as-query";
import { count, plural } from "@/lib/display";
import type { Remark } from "@/lib/import/remark";
import { RemarkTally } from "@/lib/import/remark-tally";
import { datasetPath } from "@/lib/paths";
import type { FileOptions } from "../files/read";
import { mappingOf } from "../files/read";
import { describeRemark } from "../files/remarks";
import { findSources } from "../files/sources";
import { warn } from "../terminal/output";
import { connect } from "./connect";
import { earlyRemarks } from "./early-remarks";
import { waitForRest } from "./wait-for-rest";

export type UploadOptions = FileOptions & { server?: string; dataset?: string; wait?: boolean };

export async function upload(paths: string[], options: UploadOptions): Promise<void> {
  const server = (options.server || process.env.TURNWISE_SERVER || "http://127.0.0.1:3000").replace(/\/+$/, "");
  if (!/^https?:/.test(server) || !URL.canParse(server))
    throw new Error("--server needs an address such as https://turnwise.example.com.");
  if (!process.env.TURNWISE_TOKEN) throw new Error("Set TURNWISE_TOKEN to an API token. Make one under Settings.");
  const query = {
    ...mappingAsQuery(mappingOf(options)),
    ...(options.mask && { mask: "true" }),
    ...Object.fromEntries(Object.entries(options.tag ?? {}).map(([key, value]) => [`tag.${key}`, value])),
  };
  const sources = await findSources(paths);
  const api = connect(server, process.env.TURNWISE_TOKEN);

  const { datasets } = await api("GET /api/v1/datasets");
  const known = datasets.find(({ id, name }) => [id, name].includes(options.dataset ?? ""));
  // An older server would take no notice of the parameter, and store everything.
  if (options.mask && datasets.some(({ mask }) => mask === undefined))
    throw new Error("That server cannot mask. Upgrade it, or send what `turnwise convert --mask` prints.");
  const name = options.dataset ?? basename(resolve(paths[0] === "-" ? "stdin" : (paths[0] ?? "")));
  const { id } = known ?? (await api("POST /api/v1/datasets", { body: { name, mask: options.mask } }));
  const params = { id };
  if (options.role)
    await api("PUT /api/v1/datasets/{id}/roles", { params, body: { roles: { ...known?.roles, ...options.role } } });
  const sent = new Set<string>();
  for (const { name: filename, path, bytes } of sources) {
    const file = await api("POST /api/v1/datasets/{id}/imports", {
      params,
      query: { ...query, filename },
      body: bytes(),
    });
    sent.add(file.id);
    warn(`Sent ${path}.`);
  }
  console.log(server + datasetPath(id));
  if (!options.wait)
    return printRemarks(await earlyRemarks(api, sources, mappingOf(options), options.mask || known?.mask));

  const dataset = await waitForRest(() => api("GET /api/v1/datasets/{id}", { params }), warn);
  const imports = dataset.imports.filter((file) => sent.has(file.id));
  for (const { filename, added, extended, duplicates, skipped, error } of imports) {
    const longer = extended > 0 ? ` ${count(extended)} extended,` : "";
    const repeated = duplicates > 0 ? ` ${count(duplicates)} already there,` : "";
    warn(
      `${filename}: ${error ?? `${plural(added, "conversation")} added,${longer}${repeated} ${plural(skipped, "line")} skipped.`}`,
    );
    if (error) process.exitCode = 1;
  }
  printRemarks(
    imports.flatMap(({ filename, remarks }) => remarks.map((remark) => ({ ...remark, path: remark.path ?? filename }))),
  );
}

function printRemarks(remarks: Remark[]): void {
  const tally = new RemarkTally();
  for (const remark of remarks) tally.add(remark);
  for (const remark of tally.remarks()) warn(describeRemark(remark));
}
