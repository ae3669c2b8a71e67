import Link from "next/link";
import { Section } from "@/components/ui/section";
import { ago } from "@/lib/display";
import { scenarioPath } from "@/lib/paths";
import type { listScenarioVersions } from "@/lib/server/scenarios/find";

interface Props {
  id: string;
  versions: Awaited<ReturnType<typeof listScenarioVersions>>;
  shown: number | null;
}

export function VersionList({ id, versions, shown }: Props) {
  if (versions.length === 0) return null;
  return (
    <Section
      id="versions"
      title="Versions"
      note="Each save adds one. An experiment keeps the version that it began with."
    >
      <ul className="divide-y border-y">
        {versions.map(({ version, author, savedAt, restoredFrom }, place) => (
          <li key={version} className="flex flex-wrap justify-between gap-x-4 py-2">
            {version === shown ? (
              <span className="font-medium">Version {version}, shown here</span>
            ) : (
              <Link href={scenarioPath(id, place > 0 ? version : null)} prefetch={false} className="link">
                Version {version}
              </Link>
            )}
            <span className="text-muted wrap-anywhere">
              {restoredFrom ? `Restored from version ${restoredFrom}` : "Saved"} by {author} {ago(savedAt)}
            </span>
          </li>
        ))}
      </ul>
    </Section>
  );
}
