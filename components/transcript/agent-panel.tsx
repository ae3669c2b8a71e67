"use client";

import { memo, useMemo, useState } from "react";
import { AgentChart, type Series } from "@/components/charts/agent-chart";
import { LabelLegend } from "@/components/charts/style";
import { labelColour } from "@/components/labels/label-colour";
import { LabelIcon } from "@/components/labels/label-icon";
import { LabelTag, labelDash } from "@/components/labels/label-tag";
import { Button } from "@/components/ui/button";
import { Select } from "@/components/ui/field";
import { isScored, type TurnResult } from "@/lib/classify/contract";
import { SIGNALS } from "@/lib/classify/signals";
import { findLabel, inCatalogueOrder } from "@/lib/labels/catalogue";
import { CORE_LABELS } from "@/lib/labels/core";
import type { Conversation } from "@/lib/transcript/conversation";
import { AgentCard } from "./agent-card";
import { agentSeries } from "./agent-series";

const AGENTS_AT_A_TIME = 8;

interface Props {
  conversation: Conversation;
  results: TurnResult[];
  onSelect: (index: number) => void;
}

/** Each agent's role and prompt, over its scores at each turn. */
export const AgentPanel = memo(function AgentPanel({ conversation: { agents, turns }, results, onSelect }: Props) {
  const [shown, setShown] = useState(AGENTS_AT_A_TIME);
  const [measure, setMeasure] = useState("scores");
  const bySpeaker = useMemo(() => agentSeries(turns, results), [turns, results]);
  const flagged = useMemo(
    () => new Set(results.filter(isScored).flatMap(({ flags }) => flags.map(({ label }) => label))),
    [results],
  );
  const labels = inCatalogueOrder(Object.keys(results.find(isScored)?.scores ?? {})).filter(
    (id) => flagged.has(id) || findLabel(id, CORE_LABELS),
  );
  const hasFlag = (name: string) => Number(bySpeaker.get(name)?.firstFlag !== undefined);
  const flaggedFirst = agents.toSorted((a, b) => hasFlag(b.name) - hasFlag(a.name));
  const signals = SIGNALS.filter(({ id }) => results.find(isScored)?.signals?.[id] !== undefined);
  const signal = signals.find(({ id }) => id === measure);
  const scoreSeries: Series[] = labels.map((id) => ({
    id,
    name: <LabelTag label={id} />,
    colour: labelColour(id),
    dash: labelDash(id),
  }));

  return (
    <>
      {signals.length > 0 && (
        <Select
          aria-label="Chart"
          className="w-full"
          value={measure}
          onChange={(event) => setMeasure(event.target.value)}
        >
          <option value="scores">Scores for each label</option>
          {signals.map(({ id, name }) => (
            <option key={id} value={id}>
              {name}
            </option>
          ))}
        </Select>
      )}
      {signal ? <p className="text-muted text-xs">{signal.meaning}</p> : <LabelLegend labels={labels} />}
      {flaggedFirst.slice(0, shown).map((agent) => {
        const { points, firstFlag } = bySpeaker.get(agent.name) ?? {};
        const toFirstFlag = firstFlag && (
          <button
            type="button"
            className="link flex shrink-0 items-center gap-1.5 text-xs"
            onClick={() => onSelect(firstFlag.turn - 1)}
          >
            <LabelIcon label={firstFlag.label} /> First flag at turn {firstFlag.turn}
          </button>
        );
        return (
          <div key={agent.name}>
            <AgentCard agent={agent} aside={toFirstFlag} />
            {points && (
              <AgentChart
                agent={agent.name}
                points={points}
                series={signal ? [{ id: signal.id, name: signal.axis.title, colour: "var(--ink)" }] : scoreSeries}
                axis={signal?.axis ?? { title: "Score", domain: [0, 1] }}
                turns={turns.length}
                mark={
                  firstFlag && {
                    turn: firstFlag.turn,
                    value: signal ? (firstFlag.signals?.[signal.id] ?? 0) : firstFlag.score,
                    colour: labelColour(firstFlag.label),
                  }
                }
                onSelect={onSelect}
              />
            )}
          </div>
        );
      })}
      {agents.length > shown && (
        <Button onClick={() => setShown(shown + AGENTS_AT_A_TIME)}>
          Show more agents ({agents.length - shown} left)
        </Button>
      )}
    </>
  );
});
