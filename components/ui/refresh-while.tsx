"use client";

import { useRouter } from "next/navigation";
import { useEffect, useEffectEvent, useRef, useState, useTransition } from "react";
import { errorMessage } from "@/lib/error-message";
import { api } from "./api";
import { Notice } from "./notice";

const SHORTEST_WAIT_MS = 1000;
/** It rests this many times as long as a refresh took, so that watching the work does not starve it. */
const REST_FACTOR = 4;

/** A dataset or one of its conversations, with its pulse from before the page's data was read. */
interface Watched {
  datasetId: string;
  conversation?: string;
  run?: string;
  pulse: string;
}

/** Reloads the page's data while work is under way, or when what it watches has changed, one request at a time. */
export function RefreshWhile({ active, watch }: { active: boolean; watch?: Watched }) {
  const router = useRouter();
  const [refreshing, startTransition] = useTransition();
  const [outage, setOutage] = useState<string>();
  const startedAt = useRef<number>(undefined);
  const isDue = useEffectEvent(async () => {
    if (!active) return watch && !document.hidden && hasChanged(watch);
    // A refresh that fails replaces the page with the browser's error, so it waits out a restart.
    const cause = await api("GET /api/health").then(() => undefined, errorMessage);
    setOutage(cause);
    return !cause;
  });
  const isOn = active || watch !== undefined;
  useEffect(() => {
    if (refreshing) return;
    const took = Date.now() - (startedAt.current ?? Date.now());
    startedAt.current = undefined;
    if (!isOn) return;
    let isOver = false;
    const look = async () => {
      const due = await isDue();
      if (isOver) return;
      timer = setTimeout(look, SHORTEST_WAIT_MS);
      if (!due) return;
      startedAt.current = Date.now();
      startTransition(() => router.refresh());
    };
    let timer = setTimeout(look, Math.max(SHORTEST_WAIT_MS, REST_FACTOR * took));
    return () => {
      isOver = true;
      clearTimeout(timer);
    };
  }, [isOn, refreshing, router]);
  return (
    active &&
    outage && (
      <div className="mb-4">
        <Notice problem>Progress cannot be shown for now. {outage}</Notice>
      </div>
    )
  );
}

/** With no answer, the page stays as it is. */
function hasChanged({ datasetId, pulse, ...query }: Watched): Promise<boolean> {
  return api("GET /api/v1/datasets/{id}/pulse", { params: { id: datasetId }, query }).then(
    (now) => now.pulse !== pulse,
    () => false,
  );
}
