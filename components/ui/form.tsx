"use client";

import type { ComponentProps, ReactNode } from "react";
import { Button } from "./button";
import { Notice } from "./notice";
import { useAction } from "./use-action";

interface Props {
  submit: string;
  tone?: ComponentProps<typeof Button>["tone"];
  disabled?: boolean;
  onSubmit: (values: Record<string, FormDataEntryValue>) => Promise<unknown>;
  children?: ReactNode;
}

export function Form({ submit, tone = "primary", disabled, onSubmit, children }: Props) {
  const { run, pending, error } = useAction();
  return (
    // "post" keeps a password out of the address if the form is sent before its script has loaded.
    <form
      method="post"
      className="grid gap-4"
      onSubmit={(event) => {
        event.preventDefault();
        const values = Object.fromEntries(new FormData(event.currentTarget));
        run(() => onSubmit(values));
      }}
    >
      {children}
      {error && <Notice problem>{error}</Notice>}
      <Button type="submit" tone={tone} disabled={pending || disabled} className="justify-self-start">
        {submit}
      </Button>
    </form>
  );
}
