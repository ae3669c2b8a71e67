import type { ReactNode } from "react";

/** What a page opens with: one sentence that can be repeated, and what stands behind it. */
export function AnswerCard({ verdict, children }: { verdict: string; children: ReactNode }) {
  return (
    <div className="space-y-2 rounded-lg bg-wash p-4 wrap-anywhere *:max-w-[52rem] sm:px-6 sm:py-5">
      <h2 className="font-semibold text-lg leading-snug tracking-tight sm:text-[1.375rem]">{verdict}</h2>
      {children}
    </div>
  );
}
