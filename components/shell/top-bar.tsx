"use client";

import { ChevronDown, LogOut, Monitor, Moon, Sun, Users } from "lucide-react";
import Link from "next/link";
import { usePathname } from "next/navigation";
import type { ReactNode } from "react";
import { api } from "@/components/ui/api";
import { Button } from "@/components/ui/button";
import { Menu, MenuItem } from "@/components/ui/menu";
import { dropDrafts } from "@/components/ui/tab-storage";
import { leaveWithoutAsking } from "@/components/ui/use-ask-before-leaving";
import { Logo } from "./logo";

const THEMES = [
  { id: "light", name: "Light theme", Icon: Sun },
  { id: "dark", name: "Dark theme", Icon: Moon },
  { id: "system", name: "Match the system's theme", Icon: Monitor },
];

const SECTIONS = [
  { name: "Datasets", href: "/" },
  { name: "Experiments", href: "/experiments" },
  { name: "Audits", href: "/audits" },
  { name: "Reports", href: "/reports" },
  { name: "Labels", href: "/labels" },
];

interface Props {
  member: { name: string; email: string; role: string };
  /** Tools that stand beside the account's menu. */
  children: ReactNode;
}

export function TopBar({ member, children }: Props) {
  const section = `/${usePathname().split("/")[1]}`.replace("/datasets", "/").replace("/scenarios", "/experiments");
  return (
    <header className="border-b print:hidden">
      <nav
        aria-label="Main"
        className="mx-auto flex max-w-[84rem] items-center gap-x-5 px-4 max-md:flex-wrap max-md:pt-1.5 sm:px-8 md:h-12"
      >
        <Link href="/" prefetch={false} aria-label="Turnwise" className="mr-3 flex">
          <Logo />
        </Link>
        <div className="flex flex-wrap gap-x-2 max-md:order-last max-md:w-full max-sm:justify-between sm:gap-x-5 md:shrink-0">
          {SECTIONS.map(({ name, href }) => (
            <Link
              key={href}
              href={href}
              prefetch={false}
              aria-current={href === section ? "true" : undefined}
              className="py-2 font-medium text-muted hover:text-ink aria-[current]:text-ink"
            >
              {name}
            </Link>
          ))}
        </div>

        <div className="-mr-2 ml-auto flex">{children}</div>
        <div data-commands="account" className="flex min-w-0">
          <Menu
            trigger={
              <Button tone="quiet" className="-mr-2.5 min-w-0 shrink!">
                <span className="max-w-20 truncate sm:max-w-48">{member.name}</span>
                <ChevronDown />
              </Button>
            }
          >
            <p className="mb-1 border-b px-2 py-1.5 text-muted text-xs">
              {member.email} · {member.role}
            </p>
            <MenuItem href="/settings">
              <Users /> Settings{" "}
            </MenuItem>
            {THEMES.map(({ id, name, Icon }) => (
              <MenuItem key={id} onSelect={() => chooseTheme(id)}>
                <Icon /> {name}
              </MenuItem>
            ))}
            <MenuItem onSelect={signOut}>
              <LogOut /> Sign out
            </MenuItem>
          </Menu>
        </div>
      </nav>
    </header>
  );
}

function chooseTheme(theme: string): void {
  document.documentElement.dataset.theme = theme;
  // biome-ignore lint/suspicious/noDocumentCookie: the Cookie Store API needs HTTPS
  document.cookie = `turnwise-theme=${theme}; path=/; max-age=31536000; samesite=lax`;
}

async function signOut(): Promise<void> {
  await api("DELETE /api/session");
  dropDrafts();
  leaveWithoutAsking("/sign-in");
}
