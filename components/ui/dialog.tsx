"use client";

import clsx from "clsx";
import { X } from "lucide-react";
import { Dialog as Primitive } from "radix-ui";
import type { ReactNode } from "react";
import { Button, buttonClass } from "./button";

interface Props {
  title: string;
  description?: string;
  /** For a list of turns. It keeps to the top, so that its controls stay put as the list changes. */
  wide?: boolean;
  onClose: () => void;
  children: ReactNode;
}

/** The way out of a dialog that asks before it acts. It has the focus, so that a stray Enter loses nothing. */
export function SafeButton() {
  return (
    <Primitive.Close asChild>
      <Button data-safe autoFocus>
        Go back
      </Button>
    </Primitive.Close>
  );
}

/** A menu that opened the dialog can take the focus back from `autoFocus`. */
function focusSafeButton(event: Event): void {
  const safe = (event.target as HTMLElement).querySelector<HTMLElement>("[data-safe]");
  if (!safe) return;
  event.preventDefault();
  safe.focus();
}

/** Open for as long as it is rendered. */
export function Dialog({ title, description, wide, onClose, children }: Props) {
  return (
    <Primitive.Root open onOpenChange={onClose}>
      <Primitive.Portal>
        <Primitive.Overlay className="fixed inset-0 z-40 grid place-items-center overflow-y-auto bg-black/45 p-4">
          <Primitive.Content
            onOpenAutoFocus={focusSafeButton}
            className={clsx(
              "relative w-full min-w-0 rounded-lg border bg-panel p-5 shadow-xl outline-none",
              wide ? "max-w-3xl self-start sm:mt-10" : "max-w-lg",
            )}
          >
            <Primitive.Title className="pr-8 font-semibold text-base wrap-anywhere">{title}</Primitive.Title>
            <Primitive.Description className="mt-1 mb-4 text-muted">{description}</Primitive.Description>
            {children}
            <Primitive.Close aria-label="Dismiss" className={buttonClass("quiet", "absolute top-3.5 right-3")}>
              <X />
            </Primitive.Close>
          </Primitive.Content>
        </Primitive.Overlay>
      </Primitive.Portal>
    </Primitive.Root>
  );
}
