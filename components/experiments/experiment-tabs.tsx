import clsx from "clsx";
import Link from "next/link";

const TABS = [
  { name: "Experiments", href: "/experiments" },
  { name: "Scenarios", href: "/scenarios" },
] as const;

export function ExperimentTabs({ tab }: { tab: (typeof TABS)[number]["name"] }) {
  return <Tabs label="Experiments" tabs={TABS} current={tab} />;
}

interface Props {
  label: string;
  tabs: readonly { name: string; href: string }[];
  current: string;
}

export function Tabs({ label, tabs, current }: Props) {
  return (
    <nav aria-label={label} className="-mt-3 mb-5 flex gap-5 border-b">
      {tabs.map(({ name, href }) => (
        <Link
          key={name}
          href={href}
          prefetch={false}
          aria-current={name === current ? "page" : undefined}
          className={clsx(
            "-mb-px border-b-2 py-2.5 font-medium",
            name === current ? "border-ink" : "border-transparent text-muted hover:text-ink",
          )}
        >
          {name}
        </Link>
      ))}
    </nav>
  );
}
