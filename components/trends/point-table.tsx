"use client";

import { type ReactNode, useEffect, useRef } from "react";
import { Button } from "@/components/ui/button";
import { Section } from "@/components/ui/section";
import { useUrlState } from "@/components/ui/url-state";
import { NO_POINT } from "@/lib/api/routes/drift-point";

/** The conversations behind the chosen point, brought into view. Give it the point as its key. */
export function PointTable({ note, children }: { note: string; children: ReactNode }) {
  const url = useUrlState();
  const top = useRef<HTMLDivElement>(null);
  useEffect(() => {
    top.current?.scrollIntoView({ behavior: "smooth", block: "nearest" });
  }, []);
  return (
    <div>
      <div ref={top} className="scroll-mb-72" />
      <Section
        id="conversations"
        title="The turns behind this point"
        note={note}
        actions={<Button onClick={() => url.set(NO_POINT)}>Close</Button>}
      >
        {children}
      </Section>
    </div>
  );
}
