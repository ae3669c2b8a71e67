"use client";

import type { ComponentProps, ReactNode } from "react";
import { Button } from "./button";
import { SafeButton } from "./dialog";
import { Notice } from "./notice";
import { useAction } from "./use-action";

/** `Values` names the fields among its children. */
interface Props<Values> {
  submit: string;
  /** A "danger" form belongs in a dialog, and offers a way back, which has the focus. */
  tone?: ComponentProps<typeof Button>["tone"];
  disabled?: boolean;
  onSubmit: (values: Values) => Promise<unknown>;
  children?: ReactNode;
}

export function Form<Values = Record<string, string>>({
  submit,
  tone = "primary",
  disabled,
  onSubmit,
  children,
}: Props<Values>) {
  const { run, pending, error } = useAction();
  return (
    // "post" keeps a password out of the address if the form is sent before its script has loaded.
    <form
      method="post"
      className="grid gap-4"
      onSubmit={(event) => {
        event.preventDefault();
        const values = Object.fromEntries(new FormData(event.currentTarget)) as Values;
        run(() => onSubmit(values));
      }}
    >
      {children}
      {error && <Notice problem>{error}</Notice>}
      <div className="flex flex-wrap gap-2">
        {tone === "danger" && <SafeButton />}
        <Button type="submit" tone={tone} disabled={pending || disabled}>
          {submit}
        </Button>
      </div>
    </form>
  );
}
