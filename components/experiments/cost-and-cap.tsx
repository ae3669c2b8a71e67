"use client";

import type { ReactNode } from "react";
import { CapFields } from "@/components/judge/cap-fields";
import { Notice } from "@/components/ui/notice";
import { plural } from "@/lib/display";
import { type Cap, describeSpend, isWithin, type Tokens } from "@/lib/llm/budget";
import { adviseOnPrices, capOf, type Pricing, type TypedCap } from "./prices";

interface Props {
  estimate?: { conversations: number; requests: number; tokens: Tokens };
  /** A newer estimate is on its way. */
  loading?: boolean;
  /** Why there is no estimate. */
  error?: string;
  pricing: Pricing;
  typed: TypedCap;
  onChange: (typed: TypedCap) => void;
  /** More that the estimate assumes. */
  children?: ReactNode;
}

/** What an experiment of any kind would cost, and the most that it may. */
export function CostAndCap({ estimate, loading, error, pricing, typed, onChange, children }: Props) {
  const cap = capOf(typed, pricing);
  const advice = adviseOnPrices(cap, pricing);
  // Prices that were not touched go on following the models.
  const change = ({ prices, ...limits }: Cap) =>
    onChange({ ...limits, prices: prices === cap.prices ? typed.prices : (prices ?? null) });
  return (
    <div className="grid gap-3">
      {error ? (
        <Notice problem>{error}</Notice>
      ) : (
        <div role="status" aria-busy={loading} className="space-y-1 aria-busy:text-muted">
          {estimate ? (
            <p>
              <b className="font-medium">{plural(estimate.conversations, "conversation")}:</b> about{" "}
              {describeSpend(estimate.requests, estimate.tokens, cap.prices)}.
            </p>
          ) : (
            loading && <p>Working out the cost…</p>
          )}
          {estimate && !isWithin(estimate.tokens, cap) && (
            <p className="font-medium">That is over the cap, so the experiment may stop before its end.</p>
          )}
          <p className="text-muted text-xs">
            This assumes that each conversation runs to its turn limit, in replies of 80 words. A reasoning model writes
            many more tokens.{children}
            {cap.prices && !typed.prices && " The prices are the highest of those saved with these endpoints."}
          </p>
        </div>
      )}
      {advice && <Notice problem={cap.maxCost !== undefined && !cap.prices}>{advice}</Notice>}
      <CapFields cap={cap} onChange={change} />
      <p className="text-muted text-xs">
        Prices and caps are optional. The experiment stops before any request that could pass a cap, and you can then
        raise it and go on.
      </p>
    </div>
  );
}
