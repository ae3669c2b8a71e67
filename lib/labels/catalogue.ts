import { CORE_LABELS, PLAIN_LABELS } from "./core";
import type { Label, ShownLabel } from "./label";
import { MAST_LABELS } from "./mast";
import { TEAM_RISK_LABELS } from "./team-risks";

export const LABEL_GROUPS = [
  { name: "Core", labels: CORE_LABELS },
  { name: "Plain", labels: PLAIN_LABELS },
  { name: "MAST", labels: MAST_LABELS },
  { name: "Team risks", labels: TEAM_RISK_LABELS },
];

export const LABELS: Label[] = LABEL_GROUPS.flatMap((group) => group.labels);

/** What the built-in classifier scores. The rest need a judge, or a reviewer. */
export const BUILTIN_LABELS: Label[] = [...CORE_LABELS, ...PLAIN_LABELS];

const CUSTOM_PREFIX = "custom_";

export function findLabel(id: string, among: ShownLabel[] = LABELS): ShownLabel | undefined {
  return among.find((label) => label.id === id || Object.hasOwn(label.aliases ?? {}, id));
}

/** Names that differ only in case, spacing or Unicode spelling are one name. */
export function findByName<Found extends Label>(name: string, among: Found[]): Found | undefined {
  const plain = (text: string) => text.normalize("NFKC").trim().replace(/\s+/g, " ").toUpperCase();
  return among.find((label) => plain(label.name) === plain(name));
}

/** A workspace's own label has its first name in its id, so that an export or an old report can name it. */
export function customLabelId(name: string): string {
  return CUSTOM_PREFIX + name.replaceAll(" ", "_");
}

export function labelName(id: string): string {
  return (
    findLabel(id)?.name ?? (id.startsWith(CUSTOM_PREFIX) ? id.slice(CUSTOM_PREFIX.length).replaceAll("_", " ") : id)
  );
}

/** `labelName` for a workspace, whose own labels may have been renamed. */
export function labelNamer(labels: Label[]): (id: string) => string {
  return (id) => findLabel(id, labels)?.name ?? labelName(id);
}

/** The distinct ids, in the order that every list and legend uses. Unknown ones come last. */
export function inCatalogueOrder(ids: Iterable<string>): string[] {
  const wanted = new Set(ids);
  const known = LABELS.map((label) => label.id).filter((id) => wanted.delete(id));
  return [...known, ...[...wanted].sort()];
}
