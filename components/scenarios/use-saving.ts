import { useRouter } from "next/navigation";
import { useEffect, useState } from "react";
import { api } from "@/components/ui/api";
import { useAction } from "@/components/ui/use-action";
import { useAskBeforeLeaving } from "@/components/ui/use-ask-before-leaving";
import { ApiError } from "@/lib/api/client";
import { scenarioPath } from "@/lib/paths";

export interface Opened {
  yaml: string;
  /** A new scenario has neither. */
  id?: string;
  version?: number | null;
}

export function useSaving(opened: Opened, yaml: string) {
  const router = useRouter();
  const { run, pending, error } = useAction();
  // Not the page's latest, which may be a version that this editor has not seen.
  const [base, setBase] = useState(opened);
  const [newer, setNewer] = useState<number>();
  const isChanged = yaml !== base.yaml;
  useKeepChanges(isChanged);

  async function send(basedOn: number) {
    const { id } = base;
    setNewer(undefined);
    if (!id) {
      const made = await api("POST /api/v1/scenarios", { body: { scenario: yaml } });
      setBase({ ...made, yaml });
      return router.replace(scenarioPath(made.id));
    }
    try {
      setBase({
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

  return { base, isChanged, newer, pending, error, save: (basedOn = base.version ?? 0) => run(() => send(basedOn)) };
}

/** A link inside the app does not unload the page, so the browser would not ask. */
function useKeepChanges(active: boolean): void {
  useAskBeforeLeaving(active);
  useEffect(() => {
    if (!active) return;
    const askFirst = (event: MouseEvent) => {
      const link = event.target instanceof Element && event.target.closest("a:not([target], [download], [href^='#'])");
      if (!link || event.metaKey || event.ctrlKey || confirm("Leave without saving your changes?")) return;
      event.preventDefault();
      event.stopPropagation();
    };
    addEventListener("click", askFirst, { capture: true });
    return () => removeEventListener("click", askFirst, { capture: true });
  }, [active]);
}
