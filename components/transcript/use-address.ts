import { usePathname } from "next/navigation";
import { useEffect } from "react";

/** Keeps the page's address up to date, without adding to the history or asking the server. */
export function useAddress(address: string): void {
  const pathname = usePathname();
  useEffect(() => {
    if (location.pathname + location.search === address) return;
    // Browsers limit how often the address may change, and a held key would pass that limit.
    const timer = setTimeout(() => location.pathname === pathname && history.replaceState(null, "", address), 120);
    // Next drops a navigation that is under way when the address changes.
    const spareLink = ({ target }: MouseEvent) =>
      target instanceof Element && target.closest("a") && clearTimeout(timer);
    addEventListener("click", spareLink, { capture: true });
    return () => {
      clearTimeout(timer);
      removeEventListener("click", spareLink, { capture: true });
    };
  }, [address, pathname]);
}
