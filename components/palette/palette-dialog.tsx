import { Command as Primitive } from "cmdk";
import { Search, X } from "lucide-react";
import { usePathname, useRouter } from "next/navigation";
import { Dialog } from "radix-ui";
import { useLayoutEffect, useState } from "react";
import { api } from "@/components/ui/api";
import { buttonClass } from "@/components/ui/button";
import { useLoaded } from "@/components/ui/use-loaded";
import type { Role } from "@/lib/roles";
import { type Command, controlsIn, findCommands } from "./commands";

const TITLE = "Search or run a command";

const idOf = (heading: string, command: Command) =>
  `${heading} ${"href" in command ? `${command.name} ${command.href}` : command.name}`;

export function PaletteDialog({ reader, onClose }: { reader: { role: Role }; onClose: () => void }) {
  const router = useRouter();
  const pathname = usePathname();
  const [search, setSearch] = useState("");
  const [opener] = useState(() => document.activeElement);
  const [controls, setControls] = useState<{ onPage: Command[]; account: Command[] }>();
  useLayoutEffect(() => setControls({ onPage: controlsIn("page"), account: controlsIn("account") }), []);
  const { value: directory, error, loading } = useLoaded("directory", () => api("GET /api/v1/directory"));
  // The first item to appear is the one selected, so none appears before the page's own.
  const groups = controls ? findCommands({ role: reader.role, pathname, search, directory, ...controls }) : [];

  // Left to itself, the list can keep a selection that a search has removed, and Enter then does nothing.
  const [chosen, setChosen] = useState("");
  const ids = groups.flatMap(({ heading, commands }) => commands.map((command) => idOf(heading, command)));
  const selected = ids.includes(chosen) ? chosen : (ids[0] ?? "");

  const run = (command: Command) => {
    if ("href" in command) router.push(command.href);
    else command.control.click();
    onClose();
  };
  const returnFocus = () => {
    // A command may have opened a dialog of its own.
    if (opener instanceof HTMLElement && !document.querySelector("[role=dialog]"))
      opener.focus({ preventScroll: true });
  };
  const status = loading
    ? "Loading datasets, reports and audits…"
    : error
      ? `Datasets, reports and audits could not be listed. ${error}`
      : groups.length === 0 && "Nothing has that name. Try fewer words.";

  return (
    <Dialog.Root open onOpenChange={onClose}>
      <Dialog.Portal>
        <Dialog.Overlay className="fixed inset-0 z-40 flex items-start justify-center bg-black/45 p-3 sm:pt-[12vh]">
          <Dialog.Content
            aria-describedby={undefined}
            onCloseAutoFocus={returnFocus}
            className="relative w-full min-w-0 max-w-xl overflow-hidden rounded-lg border bg-panel shadow-xl outline-none"
          >
            <Dialog.Title className="sr-only">{TITLE}</Dialog.Title>
            <Primitive
              value={selected}
              onValueChange={setChosen}
              label={TITLE}
              shouldFilter={false}
              vimBindings={false}
              loop
            >
              <div className="flex items-center gap-2.5 border-b pr-12 pl-4">
                <Search className="size-4 shrink-0 text-muted" />
                <Primitive.Input
                  autoFocus
                  value={search}
                  onValueChange={setSearch}
                  placeholder="Find a dataset, report or action"
                  className="h-12 min-w-0 grow text-base outline-none placeholder:text-muted"
                />
              </div>
              <Primitive.List
                hidden={groups.length === 0}
                className="max-h-[min(26rem,60dvh)] scroll-py-8 overflow-y-auto p-1.5"
              >
                {groups.map(({ heading, commands }) => (
                  <Primitive.Group
                    key={heading}
                    heading={<span className="block px-2.5 pt-2 pb-1 text-muted text-xs">{heading}</span>}
                  >
                    {commands.map((command) => {
                      const id = idOf(heading, command);
                      return (
                        <Primitive.Item
                          key={id}
                          value={id}
                          onSelect={() => run(command)}
                          className="flex cursor-pointer items-baseline justify-between gap-4 rounded px-2.5 py-1.5 pointer-coarse:py-3 data-[selected=true]:bg-line"
                        >
                          <span className="truncate">{command.name}</span>
                          <span className="max-w-[45%] shrink-0 truncate text-muted text-xs">{command.hint}</span>
                        </Primitive.Item>
                      );
                    })}
                  </Primitive.Group>
                ))}
              </Primitive.List>
            </Primitive>
            <p role="status" className="px-4 py-3 text-muted empty:p-0">
              {status}
            </p>
            <Dialog.Close aria-label="Dismiss" className={buttonClass("quiet", "absolute top-2 right-2")}>
              <X />
            </Dialog.Close>
          </Dialog.Content>
        </Dialog.Overlay>
      </Dialog.Portal>
    </Dialog.Root>
  );
}
