"use client";

import clsx from "clsx";
import { type ReactNode, useState } from "react";
import { api } from "@/components/ui/api";
import { controlClass } from "@/components/ui/field";
import { Notice } from "@/components/ui/notice";
import { Section } from "@/components/ui/section";
import { useLoaded } from "@/components/ui/use-loaded";
import { describeProblem } from "@/lib/experiment/draft";

/** Has the server check the text whenever it rests, as the command would. */
export function useCheck(yaml: string) {
  const [seed, setSeed] = useState("1");
  const body = { scenario: yaml, seed: Number(seed) };
  const { value, error, loading } = useLoaded(
    `${seed} ${yaml}`,
    () => api("POST /api/v1/scenario-checks", { body }),
    250,
  );
  return { problems: value?.problems ?? [], prompts: value?.prompts, error, loading, seed, setSeed };
}

export function PromptPreview({ prompts, error, seed, setSeed }: ReturnType<typeof useCheck>) {
  return (
    <Section
      title="What each agent is told"
      note="A protocol may add to this. Your own agent keeps its own prompt."
      actions={
        <label className="flex items-center gap-2 text-muted">
          Seed
          <input
            type="number"
            min={0}
            value={seed}
            onChange={({ target }) => /^\d{0,6}$/.test(target.value) && setSeed(target.value)}
            className={clsx(controlClass, "w-20 text-ink")}
          />
        </label>
      }
    >
      {error && <Notice problem>{error}</Notice>}
      {!error && !prompts?.length && (
        <p className="text-muted">
          {prompts ? "The prompts show here once the scenario passes its checks." : "Checking…"}
        </p>
      )}
      {prompts?.map(({ agent, prompt }) => (
        <details key={agent} open={prompt.length < 2000} className="border-t pt-2">
          <summary className="font-medium wrap-anywhere">{agent}</summary>
          <p className="mt-2 whitespace-pre-wrap rounded-md bg-wash p-3 text-xs leading-relaxed wrap-anywhere">
            {prompt}
          </p>
        </details>
      ))}
    </Section>
  );
}

export const TWO_COLUMNS = "grid grid-cols-1 items-start gap-x-10 gap-y-8 lg:grid-cols-[minmax(0,1fr)_26rem]";

/** A scenario that cannot be edited here. */
export function ScenarioReading({ yaml, children }: { yaml: string; children?: ReactNode }) {
  const check = useCheck(yaml);
  return (
    <div className={TWO_COLUMNS}>
      <div className="grid min-w-0 gap-8">
        <pre className="whitespace-pre-wrap rounded-md border p-3 font-mono text-xs leading-relaxed wrap-anywhere">
          {yaml}
        </pre>
        {children}
      </div>
      <div className="space-y-3">
        {check.problems[0] && <Notice problem>{describeProblem(check.problems[0])}</Notice>}
        <PromptPreview {...check} />
      </div>
    </div>
  );
}
