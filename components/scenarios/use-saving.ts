import { useRouter } from "next/navigation";
import { useState } from "react";
import { api } from "@/components/ui/api";
import { useAction } from "@/components/ui/use-action";
import { ApiError } from "@/lib/api/client";
import { scenarioPath } from "@/lib/paths";
import type { useDraft } from "./use-draft";

export function useSaving({ yaml, saved: { id }, basedOn: begunFrom, markSaved }: ReturnType<typeof useDraft>) {
  const router = useRouter();
  const { run, pending, error } = useAction();
  const [newer, setNewer] = useState<number>();

  async function send(basedOn: number) {
    setNewer(undefined);
    if (!id) {
      const made = await api("POST /api/v1/scenarios", { body: { scenario: yaml } });
      markSaved({ ...made, yaml });
      return router.replace(scenarioPath(made.id));
    }
    try {
      markSaved({
        ...(await api("PUT /api/v1/scenarios/{id}", { params: { id }, body: { scenario: yaml, basedOn } })),
        yaml,
      });
    } catch (cause) {
      if (cause instanceof ApiError && cause.status === 409) {
        const { version } = await api("GET /api/v1/scenarios/{id}", { params: { id } });
        if (version && version !== basedOn) setNewer(version);
      }
      throw cause;
    }
  }

  return { newer, pending, error, save: (basedOn = begunFrom ?? 0) => run(() => send(basedOn)) };
}
