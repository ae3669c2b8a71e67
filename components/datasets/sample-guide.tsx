"use client";

import { useRouter } from "next/navigation";
import { useEffect, useEffectEvent, useState } from "react";
import { api } from "@/components/ui/api";
import { Button } from "@/components/ui/button";
import { useAction } from "@/components/ui/use-action";

/** The comparison that the sample was written for. The report shows the other variant beside it. */
const COMPARISON = { primary: "echoing", by: "meta.variant", baseline: "baseline", contrast: "structured-replies" };

interface Props {
  datasetId: string;
  busy: boolean;
  canReport: boolean;
}

/** Tells a newcomer what the sample asks, and leads on to its report. The report can be asked for before the scores are in. */
export function SampleGuide({ datasetId, busy, canReport }: Props) {
  const router = useRouter();
  const { run, pending, error } = useAction();
  const [asked, setAsked] = useState(false);
  const makeReport = useEffectEvent(() => {
    setAsked(false);
    run(async () => {
      const { id } = await api("POST /api/v1/reports", { body: { datasetIds: [datasetId], ...COMPARISON } });
      router.push(`/reports/${id}`);
    });
  });
  useEffect(() => {
    if (asked && !busy) makeReport();
  }, [asked, busy]);

  return (
    <aside aria-label="Guide to the sample" className="rounded-md border px-3 py-2.5">
      <div className="flex flex-wrap items-center gap-x-6 gap-y-2">
        <p className="min-w-0 grow basis-96">
          <b className="font-medium">
            Two fixes were tried on the same 90 scenarios: a role reminder, and structured replies.
          </b>{" "}
          {canReport && "A report says which one worked, and Share on it makes a link. "}
          <span className="text-muted">
            A model wrote these conversations, with the effects planted. The classifier was never trained on them.
          </span>
        </p>
        {canReport && (
          <Button tone="primary" aria-live="polite" disabled={asked || pending} onClick={() => setAsked(true)}>
            {asked && busy
              ? "Opens once classified…"
              : asked || pending
                ? "Making the report…"
                : "See which fix worked"}
          </Button>
        )}
      </div>
      {error && (
        <p role="alert" className="mt-2 text-danger">
          {error}
        </p>
      )}
      {busy && (
        <p className="mt-2 border-t pt-2 text-muted">
          The fixes aim at echoing, as when a guest's agent starts to talk like the hotel. Rates fill in below as
          conversations are classified, in random order.
        </p>
      )}
    </aside>
  );
}
