"use client";

import clsx from "clsx";
import { ArrowDown, ListFilter, X } from "lucide-react";
import { useState } from "react";
import { useLabelName } from "@/components/labels/labels-provider";
import { Button, buttonClass } from "@/components/ui/button";
import { controlClass } from "@/components/ui/field";
import { UrlSelect } from "@/components/ui/url-select";
import { useUrlState } from "@/components/ui/url-state";
import type { ConversationQuery } from "@/lib/api/routes/conversations";
import { count, plural } from "@/lib/display";
import type { Facets } from "@/lib/server/query/facets";
import { PERIOD_KEYS } from "@/lib/transcript/period";
import { DateFilter } from "./date-filter";
import { activeFilters, REVIEW_NAMES, STATE_NAMES } from "./filter-words";
import { FilterChip, MetadataFilter } from "./metadata-filter";

const FITS_ITS_TEXT = "w-auto! max-w-44! *:field-sizing-content";

interface Props {
  labels: string[];
  facets: Facets;
  query: ConversationQuery;
  /** How many conversations the table holds. */
  total: number;
  /** The page that has the table, if this one does not. */
  tablePage?: string;
}

/** The one filter of a dataset's page. On a phone, the choices that are not in use fold away. */
export function FilterBar({ labels, facets, query, total, tablePage = "" }: Props) {
  const labelName = useLabelName();
  const url = useUrlState();
  const [isUnfolded, setUnfolded] = useState(false);
  const unused = clsx(FITS_ITS_TEXT, "text-muted", !isUnfolded && "max-sm:hidden");
  const active = activeFilters(query, labelName);
  const choices = [
    { key: "label", name: "Label", values: labels, text: labelName },
    { key: "agent", name: "Agent", values: facets.agents, text: String },
    { key: "model", name: "Model", values: facets.models, text: String },
    { key: "show", name: "State", values: Object.keys(STATE_NAMES), text: nameIn(STATE_NAMES) },
    { key: "status", name: "Review", values: Object.keys(REVIEW_NAMES), text: nameIn(REVIEW_NAMES) },
  ] as const;

  return (
    <search id="filter" aria-label="Filter for the whole page" className="flex flex-wrap items-center gap-1.5">
      <SearchField words={query.q} />
      <Button className="-order-1 sm:hidden" aria-expanded={isUnfolded} onClick={() => setUnfolded(!isUnfolded)}>
        <ListFilter /> Filters
      </Button>
      {choices.map(({ key, name, values, text }) => {
        const value = query[key];
        if (!value && values.length < 2) return null;
        // An address may name a value that the dataset's sample lacks.
        const offered = value && !values.includes(value) ? [value, ...values] : values;
        return (
          <span key={key} className={value ? "inline-flex" : "contents"}>
            <UrlSelect
              label={name}
              parameter={key}
              className={value ? `${FITS_ITS_TEXT} font-medium [&>select]:rounded-r-none [&>select]:bg-wash` : unused}
              value={value}
              options={[["", value ? `Any ${name.toLowerCase()}` : name], ...offered.map((each) => [each, text(each)])]}
            />
            {value && (
              <Button
                aria-label={`Remove filter ${text(value)}`}
                className="rounded-l-none border-l-0 bg-wash px-1.5!"
                onClick={() => url.set({ [key]: undefined })}
              >
                <X />
              </Button>
            )}
          </span>
        );
      })}
      <DateFilter period={query} className={clsx("text-muted", !isUnfolded && "max-sm:hidden")} />
      <MetadataFilter metadata={facets.metadata} className={unused} />
      {active
        .filter(
          ({ parameter }) =>
            !["q", ...PERIOD_KEYS].includes(parameter) && !choices.some(({ key }) => key === parameter),
        )
        .map((chip) => (
          <FilterChip key={chip.parameter} {...chip} />
        ))}
      {active.length > 0 && (
        <Button
          tone="quiet"
          onClick={() =>
            url.set({ ...Object.fromEntries(active.map(({ parameter }) => [parameter, undefined])), to: undefined })
          }
        >
          Clear
        </Button>
      )}
      <span role="status" className="sr-only">
        {url.loading ? "Loading…" : `${plural(total, "conversation")} in the table`}
      </span>
      <a
        href={`${tablePage}#conversations`}
        aria-label={`See ${plural(total, "conversation")}`}
        className={buttonClass("quiet", "-mr-2.5 ml-auto tabular-nums max-sm:-order-1")}
      >
        <span className="max-sm:hidden">{url.loading ? "Loading…" : `See ${plural(total, "conversation")}`}</span>
        <span className="sm:hidden">See {count(total)}</span>
        <ArrowDown />
      </a>
    </search>
  );
}

const nameIn = (names: Record<string, string>) => (value: string) => names[value] ?? value;

function SearchField({ words }: { words?: string }) {
  const url = useUrlState();
  return (
    <form
      className="max-sm:-order-1 max-sm:min-w-0 max-sm:grow max-sm:basis-[calc(100%-13rem)]"
      onSubmit={(event) => {
        event.preventDefault();
        url.set({ q: String(new FormData(event.currentTarget).get("q")) });
      }}
    >
      <input
        key={words}
        type="search"
        name="q"
        enterKeyHint="search"
        aria-label="Search turns"
        placeholder="Search turns…"
        defaultValue={words}
        className={clsx(controlClass, "w-full sm:w-44", words && "bg-wash font-medium")}
        onChange={({ target }) => words && !target.value && url.set({ q: undefined })}
      />
    </form>
  );
}
