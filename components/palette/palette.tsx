"use client";

import { Search } from "lucide-react";
import {
  createContext,
  type ReactNode,
  useContext,
  useEffect,
  useEffectEvent,
  useState,
  useSyncExternalStore,
} from "react";
import { Button } from "@/components/ui/button";
import { Key } from "@/components/ui/key";
import { ListMenuItems } from "@/components/ui/menu";
import type { Role } from "@/lib/roles";
import { PaletteDialog } from "./palette-dialog";

const OpenPalette = createContext(() => {});

export function PaletteProvider({ reader, children }: { reader: { role: Role }; children: ReactNode }) {
  const [open, setOpen] = useState(false);
  const onKeyDown = useEffectEvent((event: KeyboardEvent) => {
    if (!(event.ctrlKey || event.metaKey) || event.altKey || event.shiftKey || event.key.toLowerCase() !== "k") return;
    event.preventDefault();
    // Another dialog may hold a question or a half-filled form.
    if (!event.repeat && (open || !document.querySelector("[role=dialog]"))) setOpen(!open);
  });
  useEffect(() => {
    window.addEventListener("keydown", onKeyDown);
    return () => window.removeEventListener("keydown", onKeyDown);
  }, []);
  return (
    <OpenPalette value={() => setOpen(true)}>
      <ListMenuItems value={open}>{children}</ListMenuItems>
      {open && <PaletteDialog reader={reader} onClose={() => setOpen(false)} />}
    </OpenPalette>
  );
}

const neverChanges = () => () => {};

export function PaletteButton() {
  const isApple = useSyncExternalStore(
    neverChanges,
    () => /Mac|iPhone|iPad/.test(navigator.userAgent),
    () => false,
  );
  return (
    <Button
      tone="quiet"
      aria-label="Go to a page or command"
      aria-haspopup="dialog"
      aria-keyshortcuts="Control+K Meta+K"
      className="font-normal max-md:px-2 md:border"
      onClick={useContext(OpenPalette)}
    >
      <Search />
      <span className="flex items-center gap-6 max-md:hidden">
        Go to <Key>{isApple ? "⌘K" : "Ctrl K"}</Key>
      </span>
    </Button>
  );
}
