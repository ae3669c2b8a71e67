"use client";

import clsx from "clsx";
import { CalendarDays, X } from "lucide-react";
import { Popover } from "radix-ui";
import { useState } from "react";
import { Button } from "@/components/ui/button";
import { Labelled } from "@/components/ui/check";
import { Field, Select } from "@/components/ui/field";
import { useUrlState } from "@/components/ui/url-state";
import { capital } from "@/lib/display";
import { DAY_MS } from "@/lib/duration";
import { momentsOf, type Period } from "@/lib/transcript/period";
import { inWords, periodWords, zoneName } from "@/lib/transcript/time-words";

const [FIRST_DAY, LAST_DAY] = ["1970-01-01", "2099-12-31"];
const RECENT = [
  ["Today", 1],
  ["7 days", 7],
  ["30 days", 30],
] as const;

/** Sets `from`, `to` and `zone` in the address. `className` is for when no date is set. */
export function DateFilter({ period, className }: { period: Period; className?: string }) {
  const url = useUrlState();
  const [isOpen, setOpen] = useState(false);
  const words = capital(periodWords(period));
  const choose = ({ from, to, zone }: Period) => {
    url.set({ from, to, zone: zone === "UTC" ? undefined : zone });
    setOpen(false);
  };
  return (
    <span className={words ? "inline-flex max-w-full" : "contents"}>
      <Popover.Root open={isOpen} onOpenChange={setOpen}>
        <Popover.Trigger asChild>
          <Button className={words ? "min-w-0 shrink! rounded-r-none bg-wash" : clsx("font-normal", className)}>
            <CalendarDays className="shrink-0" /> <span className="truncate">{words || "Dates"}</span>
          </Button>
        </Popover.Trigger>
        <Popover.Portal>
          <Popover.Content
            aria-label="Dates"
            align="start"
            sideOffset={4}
            collisionPadding={8}
            className="z-30 w-80 max-w-[calc(100vw-1rem)] rounded-md border bg-panel p-3 shadow-lg"
          >
            <DateForm period={period} onChoose={choose} />
          </Popover.Content>
        </Popover.Portal>
      </Popover.Root>
      {words && (
        <Button
          aria-label={`Remove filter ${words}`}
          className="rounded-l-none border-l-0 bg-wash px-1.5!"
          onClick={() => choose({})}
        >
          <X />
        </Button>
      )}
    </span>
  );
}

/** Only a browser draws it, so it may ask for the reader's zone and clock. */
function DateForm({ period, onChoose }: { period: Period; onChoose: (period: Period) => void }) {
  const { start, end } = momentsOf(period);
  const [from, setFrom] = useState(start ? inWords(start, period.zone).isoDay : "");
  const [to, setTo] = useState(end ? inWords(new Date(end.getTime() - 1), period.zone).isoDay : "");
  const [zone, setZone] = useState(period.zone ?? "UTC");
  const own = Intl.DateTimeFormat().resolvedOptions().timeZone;
  const zones = new Set(["UTC", own, zone, ...Intl.supportedValuesOf("timeZone")]);
  const lastDays = (days: number) => {
    const today = Date.parse(inWords(new Date(), zone).isoDay);
    onChoose({ from: inWords(new Date(today - (days - 1) * DAY_MS)).isoDay, zone });
  };
  return (
    <form
      className="grid gap-3"
      onSubmit={(event) => {
        event.preventDefault();
        // React would hand it on to a form around the filter, which would save a report.
        event.stopPropagation();
        onChoose({ from, to, zone });
      }}
    >
      <div className="grid grid-cols-3 gap-1.5">
        {RECENT.map(([name, days]) => (
          <Button key={name} onClick={() => lastDays(days)}>
            {name}
          </Button>
        ))}
      </div>
      <div className="grid grid-cols-2 gap-1.5 *:min-w-0">
        <Field
          label="From"
          type="date"
          required={false}
          value={from}
          min={FIRST_DAY}
          max={to || LAST_DAY}
          onChange={({ target }) => setFrom(target.value)}
        />
        <Field
          label="To"
          type="date"
          required={false}
          value={to}
          min={from || FIRST_DAY}
          max={LAST_DAY}
          onChange={({ target }) => setTo(target.value)}
        />
      </div>
      <Labelled label="Time zone">
        <Select aria-label="Time zone" className="w-full" value={zone} onChange={({ target }) => setZone(target.value)}>
          {[...zones].map((each) => (
            <option key={each} value={each}>
              {zoneName(each)}
            </option>
          ))}
        </Select>
      </Labelled>
      <div className="flex items-center justify-between gap-3">
        <p className="text-muted text-xs">A conversation counts on the day that it began.</p>
        <Button type="submit" tone="primary">
          Apply
        </Button>
      </div>
    </form>
  );
}
