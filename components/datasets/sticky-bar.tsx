"use client";

import { type ReactNode, useEffect, useRef, useState } from "react";

interface Props {
  name: string;
  tabs: ReactNode;
  children?: ReactNode;
}

/**
 * Keeps the tabs in view, and the name too once the heading has gone. Its height is `--sticky-bar` in globals.css.
 * On a narrow screen the name goes above the tabs, and the choices scroll away.
 */
export function StickyBar({ name, tabs, children }: Props) {
  const place = useRef<HTMLDivElement>(null);
  const [isStuck, setStuck] = useState(false);
  useEffect(() => {
    const observer = new IntersectionObserver((entries) => setStuck(!entries.at(-1)?.isIntersecting), {
      rootMargin: "-28px 0px 100%",
    });
    if (place.current) observer.observe(place.current);
    return () => observer.disconnect();
  }, []);
  return (
    <>
      <div ref={place} className="-mt-3" />
      <div
        data-sticky-bar
        className="top-0 z-25 mb-4 flex items-center justify-between gap-x-4 border-b bg-page shadow-[-1rem_0_var(--page),1rem_0_var(--page)] max-lg:contents lg:sticky print:hidden"
      >
        <div className="top-7 z-25 flex min-w-0 items-center gap-5 max-lg:sticky max-lg:-mx-4 max-lg:mb-4 max-lg:border-b max-lg:bg-page max-lg:px-4">
          {isStuck && (
            <span
              aria-hidden
              className="truncate bg-page font-semibold max-lg:absolute max-lg:inset-x-0 max-lg:bottom-full max-lg:h-7 max-lg:px-4 max-lg:pt-2 lg:max-w-72"
            >
              {name}
            </span>
          )}
          {tabs}
        </div>
        <div className="flex gap-2 empty:hidden max-lg:mb-4">{children}</div>
      </div>
    </>
  );
}
