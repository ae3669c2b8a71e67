import { useSearchParams } from "next/navigation";
import { useEffect, useState } from "react";
import { z } from "zod";
import { type FormFields, type FormQuery, readQuery, writeQuery } from "./form-query";
import { useKeptInTab } from "./kept-in-tab";
import { useAskBeforeLeaving } from "./use-ask-before-leaving";

interface KeptForm<Values> {
  /** As for `useKeptInTab`. */
  name: string;
  fields: FormFields<Values>;
  /** What the form holds until something is changed. */
  usual: Values;
  /** The fields that are too long or too private for an address. */
  texts?: (keyof Values & string)[];
}

const keptSchema = z.record(z.string(), z.string());

/**
 * A form's values. The address holds the short ones, so that it can be sent to a colleague. The tab keeps them all, but
 * an address that holds any choice is followed.
 */
export function useKeptForm<Values extends object>({ name, fields, usual, texts = [] }: KeptForm<Values>) {
  const query = Object.fromEntries(useSearchParams());
  const isText = (field: string) => texts.some((text) => text === field);
  const isChoice = (field: string) => Object.hasOwn(fields, field) && !isText(field);
  const read = (from: FormQuery) => readQuery(fields, usual, from);
  const linked = pick(query, isChoice);
  const [values, setValues] = useState(() => read(linked));
  const [wasRestored, setRestored] = useState(false);
  const changed = writeQuery(values, usual);

  const { isReady, forget } = useKeptInTab({
    name,
    schema: keptSchema,
    unsent: isEmpty(changed) ? undefined : changed,
    restore(kept) {
      const restored = isEmpty(linked) ? kept : pick(kept, isText);
      if (isEmpty(restored)) return;
      setValues(read({ ...linked, ...restored }));
      setRestored(true);
    },
  });
  // Closing the tab would lose them.
  useAskBeforeLeaving(!isEmpty(pick(changed, isText)));

  const choices = pick(changed, isChoice);
  const isInAddress = JSON.stringify(choices) === JSON.stringify(writeQuery(read(linked), usual));
  const search = new URLSearchParams({ ...pick(query, (field) => !isChoice(field)), ...choices }).toString();
  useEffect(() => {
    if (isReady && !isInAddress) history.replaceState(null, "", search ? `?${search}` : location.pathname);
  }, [isReady, isInAddress, search]);

  return {
    values,
    change: (changes: Partial<Values>) => setValues((before) => ({ ...before, ...changes })),
    isRestored: wasRestored && !isEmpty(changed),
    discard() {
      setValues(usual);
      setRestored(false);
    },
    /** Call it once the form has been sent. */
    forget,
  };
}

function pick(query: Record<string, string>, isWanted: (field: string) => boolean): Record<string, string> {
  return Object.fromEntries(Object.entries(query).filter(([field]) => isWanted(field)));
}

const isEmpty = (query: object) => Object.keys(query).length === 0;
