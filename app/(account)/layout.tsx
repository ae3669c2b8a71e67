import type { ReactNode } from "react";
import { Logo } from "@/components/shell/logo";

export default function AccountLayout({ children }: { children: ReactNode }) {
  return (
    <main className="mx-auto flex min-h-dvh max-w-sm flex-col justify-center gap-6 px-5 pt-8 pb-24">
      <Logo />
      {children}
    </main>
  );
}
