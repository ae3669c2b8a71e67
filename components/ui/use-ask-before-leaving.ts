import { useEffect } from "react";

let isLeaving = false;

/** For when staying would help nobody, as once the session has ended. */
export function leaveWithoutAsking(path: string): void {
  isLeaving = true;
  location.assign(path);
}

export function useAskBeforeLeaving(active: boolean): void {
  useEffect(() => {
    if (!active) return;
    const askFirst = (event: Event) => {
      if (!isLeaving) event.preventDefault();
    };
    window.addEventListener("beforeunload", askFirst);
    return () => window.removeEventListener("beforeunload", askFirst);
  }, [active]);
}
