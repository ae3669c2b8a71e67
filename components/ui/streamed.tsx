import { type ReactNode, Suspense } from "react";

/** A slow section, which holds up no other. Until it arrives, a box of about its height keeps its place. */
export function Streamed({ name, height, children }: { name: string; height: number; children: ReactNode }) {
  const placeholder = (
    <p role="status" style={{ height }} className="grid place-items-center rounded-md bg-wash text-muted">
      Loading {name}…
    </p>
  );
  return <Suspense fallback={placeholder}>{children}</Suspense>;
}
