"use client";

import { useEffect, useState } from "react";
import { api } from "@/components/ui/api";
import { Notice } from "@/components/ui/notice";
import { useLoaded } from "@/components/ui/use-loaded";
import { plural } from "@/lib/display";

const POLL_MS = 2000;

/** Says by itself whether turns are arriving, or why spans gave none. */
export function Arrival({ datasetId, isAwaited }: { datasetId: string; isAwaited: boolean }) {
  const [asked, setAsked] = useState(0);
  const { value, error, loading } = useLoaded(String(asked), () =>
    api("GET /api/v1/datasets/{id}/connection", { params: { id: datasetId } }),
  );
  useEffect(() => {
    if (loading) return;
    const timer = setTimeout(() => setAsked(asked + 1), POLL_MS);
    return () => clearTimeout(timer);
  }, [asked, loading]);

  if (error) return <Notice problem>Arrivals cannot be shown for now. {error}</Notice>;
  if (!value) return isAwaited && <Notice>Looking for turns…</Notice>;
  const { lastTurnAt, spans, whyNoTurns } = value;
  return (
    <>
      {whyNoTurns && (
        <Notice problem={!whyNoTurns.reason.startsWith("waiting")}>
          {spans > 0 && <b className="font-medium">No turns yet from {plural(spans, "span")}. </b>}
          {whyNoTurns.message}
        </Notice>
      )}
      {lastTurnAt ? (
        <Notice>
          <b className="font-medium">Connected.</b> The last turn arrived on {moment(lastTurnAt)}.
        </Notice>
      ) : (
        isAwaited && !whyNoTurns && <Notice>Waiting for the first turn. It will show here by itself.</Notice>
      )}
    </>
  );
}

const moment = (time: Date | string) =>
  new Date(time).toLocaleString("en-GB", { dateStyle: "medium", timeStyle: "long" });
