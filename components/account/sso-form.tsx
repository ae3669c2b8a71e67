"use client";

import type { ReactNode } from "react";
import { Form } from "@/components/ui/form";

interface Props {
  provider: string;
  destination?: string;
  invitation?: string;
  askAgain: boolean;
  children?: ReactNode;
}

export function SsoForm({ provider, destination, invitation, askAgain, children }: Props) {
  const leave = async ({ code }: { code?: string }) => {
    const body = JSON.stringify({ destination, invitation, code, askAgain });
    const response = await fetch("/api/auth/sso", { method: "POST", body }).catch(() => undefined);
    const answer = await response?.json().catch(() => undefined);
    if (!answer?.url) throw new Error(answer?.error?.message ?? "The server cannot be reached. Try again in a moment.");
    location.assign(answer.url);
    // The form stays busy until the page is left, or is brought back by the Back button.
    await new Promise((resolve) => addEventListener("pageshow", resolve, { once: true }));
  };
  return (
    <Form submit={`Continue with ${provider}`} onSubmit={leave}>
      {children}
    </Form>
  );
}
