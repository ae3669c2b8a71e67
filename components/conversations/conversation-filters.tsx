"use client";

import { useLabelName } from "@/components/labels/labels-provider";
import { controlClass } from "@/components/ui/field";
import { UrlSelect } from "@/components/ui/url-select";
import { useUrlState } from "@/components/ui/url-state";
import type { ConversationQuery } from "@/lib/api/routes/conversations";
import { STATUSES } from "@/lib/review/verdict";
import type { Facets } from "@/lib/server/query/facets";
import { FilterChip, MetadataFilter } from "./metadata-filter";

const STATES = { flagged: "Flagged", clean: "Clean", unclassified: "Not classified", failed: "Failed" };
const REVIEWS = [...STATUSES.map((status) => [status, `With ${status} flags`]), ["added", "Added by reviewers"]];

export function ConversationFilters({
  labels,
  facets,
  query,
}: {
  labels: string[];
  facets: Facets;
  query: ConversationQuery;
}) {
  const labelName = useLabelName();
  const url = useUrlState();
  const choices = [
    { key: "label", name: "Label", options: labels.map((id) => [id, labelName(id)]) },
    { key: "show", name: "State", options: Object.entries(STATES) },
    { key: "status", name: "Review", options: REVIEWS },
    { key: "agent", name: "Agent", options: facets.agents.map((name) => [name, name]) },
    { key: "model", name: "Model", options: facets.models.map((name) => [name, name]) },
  ] as const;
  const chips = [
    ...query.metadata.map(({ key, value }) => ({ parameter: `meta.${key}`, text: `${key}: ${value}` })),
    ...(query.turn
      ? [{ parameter: "turn", text: `${query.status === "added" ? "Added" : "Flagged"} at turn ${query.turn}` }]
      : []),
  ];

  return (
    <div className="flex flex-wrap items-center gap-2">
      <search className="max-sm:w-full">
        <form
          onSubmit={(event) => {
            event.preventDefault();
            url.set({ q: String(new FormData(event.currentTarget).get("q")) });
          }}
        >
          <input
            key={query.q}
            type="search"
            name="q"
            enterKeyHint="search"
            aria-label="Search turns"
            placeholder="Search turns…"
            defaultValue={query.q}
            className={`${controlClass} w-full sm:w-56`}
            onChange={({ target }) => query.q && !target.value && url.set({ q: undefined })}
          />
        </form>
      </search>
      {choices
        .filter(({ options }) => options.length > 0)
        .map(({ key, name, options }) => (
          <UrlSelect
            key={key}
            label={name}
            parameter={key}
            className="w-36"
            value={query[key]}
            options={[["", `Any ${name.toLowerCase()}`], ...options]}
          />
        ))}
      <MetadataFilter metadata={facets.metadata} />
      {chips.map((chip) => (
        <FilterChip key={chip.parameter} {...chip} />
      ))}
      <span role="status" className="text-muted">
        {url.loading && "Loading…"}
      </span>
    </div>
  );
}
