"use client";

import type { ReactNode } from "react";
import { createContext, useContext } from "react";
import { findLabel, LABELS, labelNamer } from "@/lib/labels/catalogue";
import type { ShownLabel } from "@/lib/labels/label";

const LabelsContext = createContext<ShownLabel[]>(LABELS);

/** The catalogue with the workspace's own labels, retired ones too. */
export const useLabels = () => useContext(LabelsContext);

/** Those that new work may use. */
export const useOfferedLabels = () => useLabels().filter(({ retired }) => !retired);

export const useLabelName = () => labelNamer(useLabels());

/** Inside another, it replaces the labels that it is given, such as with the versions that a run used. */
export function LabelsProvider({ labels, children }: { labels: ShownLabel[]; children: ReactNode }) {
  const byId = new Map([...useLabels(), ...labels].map((label) => [label.id, label]));
  return <LabelsContext value={[...byId.values()]}>{children}</LabelsContext>;
}

export function LabelName({ label }: { label: string }) {
  return useLabelName()(label);
}

export function LabelDefinition({ label }: { label: string }) {
  const { definition, version, newerVersion } = findLabel(label, useLabels()) ?? {};
  return newerVersion ? `${definition} (This is version ${version}. A newer definition exists.)` : definition;
}
