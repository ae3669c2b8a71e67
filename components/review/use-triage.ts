import { useState } from "react";
import { api } from "@/components/ui/api";
import type { ResponseOf } from "@/lib/api/client";
import type { TriageQuery } from "@/lib/api/routes/verdicts";
import { isScored } from "@/lib/classify/contract";
import { labelsMeant } from "@/lib/labels/core";
import { type Answer, type Target, useOwnVerdicts } from "./use-own-verdicts";
import { useQueue } from "./use-queue";

type TriageBatch = ResponseOf<"GET /api/v1/datasets/{id}/triage">;

export type TriageItem = Target & { source: TriageBatch["conversations"][number] };

/** The flags in a batch that the reviewer has not judged. */
function toItems({ conversations }: TriageBatch, only?: string): TriageItem[] {
  return conversations.flatMap((source) =>
    source.results.flatMap((result, turn) =>
      (isScored(result) ? result.flags : [])
        .filter(
          ({ label }) =>
            (!only || labelsMeant(only).includes(label)) &&
            !source.own.some((own) => own.turn === turn && own.label === label),
        )
        .map(({ label }): TriageItem => ({ conversationId: source.id, turn, label, source })),
    ),
  );
}

/** A reviewer's place among a dataset's flags, and their verdicts with undo. */
export function useTriage(datasetId: string, query: TriageQuery) {
  const [place, setPlace] = useState(0);
  const [history, setHistory] = useState<{ place: number; target: Target; before: Answer }[]>([]);
  const { first, items, hasMore, error } = useQueue(
    place,
    (after, start?: TriageBatch) =>
      api("GET /api/v1/datasets/{id}/triage", {
        params: { id: datasetId },
        query: { ...query, run: start?.runId ?? query.run, after },
      }),
    (batch) => toItems(batch, query.label),
  );
  const item = items[place];
  const verdicts = useOwnVerdicts(({ conversationId, turn, label }) => {
    const stored =
      item?.conversationId === conversationId &&
      item.source.own.find((own) => own.turn === turn && own.label === label);
    return stored ? { value: stored.value, note: stored.note } : null;
  });
  const last = history.at(-1);

  return {
    item,
    error,
    loading: !item && hasMore,
    datasetId,
    total: first?.total ?? 0,
    done: (first?.done ?? 0) + items.filter((each) => verdicts.answerTo(each)).length,
    answerTo: verdicts.answerTo,
    give(target: Target, answer: Answer) {
      setHistory([...history, { place, target, before: verdicts.answerTo(target) }]);
      verdicts.give(target, answer);
    },
    next: item && (() => setPlace(place + 1)),
    previous: place > 0 ? () => setPlace(place - 1) : undefined,
    undo:
      last &&
      (() => {
        verdicts.give(last.target, last.before);
        setHistory(history.slice(0, -1));
        setPlace(last.place);
      }),
  };
}

export type Triage = ReturnType<typeof useTriage>;
