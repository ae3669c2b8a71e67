import { ChevronLeft } from "lucide-react";
import Link from "next/link";
import type { ReactNode } from "react";

interface Props {
  title: string;
  parent?: { name: string; href: string };
  actions?: ReactNode;
  children?: ReactNode;
}

export function PageHeader({ title, parent, actions, children }: Props) {
  return (
    <header className="mb-6 flex flex-wrap items-end justify-between gap-x-6 gap-y-3">
      <div className="min-w-0 grow basis-72">
        {parent && (
          <Link
            href={parent.href}
            prefetch={false}
            className="-ml-1 mb-1 inline-flex max-w-full items-center text-muted hover:text-ink print:hidden"
          >
            <ChevronLeft className="size-4 shrink-0" />
            <span className="truncate">{parent.name}</span>
          </Link>
        )}
        <h1 className="line-clamp-2 font-semibold text-xl tracking-tight wrap-anywhere">{title}</h1>
        {children && <div className="mt-1 text-muted">{children}</div>}
      </div>
      {actions && (
        <div data-commands="page" className="flex flex-wrap items-center gap-2 print:hidden">
          {actions}
        </div>
      )}
    </header>
  );
}
