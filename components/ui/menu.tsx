"use client";

import { DropdownMenu } from "radix-ui";
import { createContext, type ReactNode, useContext } from "react";

/** While it is true, each menu also has its items in the page as hidden controls, for the command palette to find. */
export const ListMenuItems = createContext(false);
const InHiddenList = createContext(false);

export function Menu({ trigger, children }: { trigger: ReactNode; children: ReactNode }) {
  const listed = useContext(ListMenuItems);
  return (
    <DropdownMenu.Root modal={false}>
      <DropdownMenu.Trigger asChild>{trigger}</DropdownMenu.Trigger>
      <DropdownMenu.Content
        align="end"
        sideOffset={4}
        className="z-30 min-w-48 rounded-md border bg-panel p-1 shadow-lg"
      >
        {children}
      </DropdownMenu.Content>
      {listed && (
        <div hidden>
          <InHiddenList value>{children}</InHiddenList>
        </div>
      )}
    </DropdownMenu.Root>
  );
}

export function MenuItem({ href, onSelect, children }: { href?: string; onSelect?: () => void; children: ReactNode }) {
  const link = href ? <a href={href}>{children}</a> : undefined;
  if (useContext(InHiddenList))
    return (
      link ?? (
        <button type="button" onClick={onSelect}>
          {children}
        </button>
      )
    );
  return (
    <DropdownMenu.Item
      asChild={href !== undefined}
      onSelect={onSelect}
      className="flex cursor-pointer items-center gap-2 rounded px-2 py-1.5 outline-none data-highlighted:bg-line [&>svg]:size-4 [&>svg]:text-muted"
    >
      {link ?? children}
    </DropdownMenu.Item>
  );
}
