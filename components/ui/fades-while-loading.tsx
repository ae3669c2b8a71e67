"use client";

import type { ReactNode } from "react";
import { useUrlState } from "./url-state";

/** For figures that follow the address, so that the old ones are not read as the new filter's. */
export function FadesWhileLoading({ className, children }: { className: string; children: ReactNode }) {
  const { loading } = useUrlState();
  return (
    <div aria-busy={loading} className={`${className} aria-busy:opacity-50`}>
      {children}
    </div>
  );
}
