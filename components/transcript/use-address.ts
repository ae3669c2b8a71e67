import { usePathname } from "next/navigation";
import { useEffect, useRef } from "react";

/** Keeps the page's address up to date, without adding to the history or asking the server. */
export function useAddress(address: string): void {
  const pathname = usePathname();
  const timer = useRef<ReturnType<typeof setTimeout>>(undefined);
  const isLeaving = useRef(false);

  // Next drops a navigation that is under way when the address changes, which a scroll after the click would do.
  useEffect(() => {
    const spareLink = ({ target, ctrlKey, metaKey, shiftKey }: MouseEvent) => {
      const link = target instanceof Element && target.closest("a");
      if (!link) return;
      clearTimeout(timer.current);
      const opensElsewhere =
        ctrlKey || metaKey || shiftKey || link.target === "_blank" || link.hasAttribute("download");
      isLeaving.current = !opensElsewhere && link.pathname !== pathname;
    };
    addEventListener("click", spareLink, { capture: true });
    return () => {
      isLeaving.current = false;
      removeEventListener("click", spareLink, { capture: true });
    };
  }, [pathname]);

  useEffect(() => {
    if (isLeaving.current || location.pathname + location.search === address) return;
    // Browsers limit how often the address may change, and a held key would pass that limit.
    timer.current = setTimeout(() => location.pathname === pathname && history.replaceState(null, "", address), 120);
    return () => clearTimeout(timer.current);
  }, [address, pathname]);
}
