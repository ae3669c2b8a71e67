"use client";

import { useRouter } from "next/navigation";
import { useState } from "react";
import { api } from "@/components/ui/api";
import { Button } from "@/components/ui/button";
import { Dialog } from "@/components/ui/dialog";
import { useTabStorage } from "@/components/ui/kept-in-tab";
import { ApiError } from "@/lib/api/client";
import { valueAt, withValue } from "@/lib/experiment/draft";
import { readYaml, writeYaml } from "@/lib/experiment/scenario-yaml";
import { freeName } from "@/lib/free-name";
import { scenarioPath, withQuery } from "@/lib/paths";
import { DRAFT_NAMES } from "./draft-names";
import { OpenFileButton } from "./scenario-file";
import type { KeptDraft } from "./use-draft";

/** A file whose scenario has the name of an existing one. */
interface Clash {
  file: string;
  yaml: string;
  existing: { id: string; name: string; version: number | null; yaml: string };
  otherName: string;
}

export function ImportScenario() {
  const router = useRouter();
  const [clash, setClash] = useState<Clash>();
  async function save(yaml: string, file: string) {
    try {
      const { id } = await api("POST /api/v1/scenarios", { body: { scenario: yaml } });
      router.push(scenarioPath(id));
    } catch (cause) {
      if (!(cause instanceof ApiError && cause.status === 409)) throw cause;
      const { scenarios } = await api("GET /api/v1/scenarios");
      const wanted = String(valueAt(readYaml(yaml).data, ["name"])).trim();
      const existing = scenarios.find(({ name }) => name === wanted);
      if (!existing) throw cause;
      setClash({ file, yaml, existing, otherName: freeName(wanted, scenarios) });
    }
  }
  return (
    <>
      <OpenFileButton onText={save}>Import a scenario</OpenFileButton>
      {clash && <ClashDialog {...clash} onClose={() => setClash(undefined)} />}
    </>
  );
}

function ClashDialog({ file, yaml, existing, otherName, onClose }: Clash & { onClose(): void }) {
  const router = useRouter();
  const storage = useTabStorage();
  const { id, name, version } = existing;
  const isSame = yaml === existing.yaml;
  const [nextDraft, copyDraft] = [DRAFT_NAMES.saved(id), DRAFT_NAMES.copy(id)];
  function openEditor(path: string, draftName: string, draft: KeptDraft) {
    storage.write(draftName, draft);
    router.push(path);
  }
  const openAsNext = () => openEditor(scenarioPath(id), nextDraft, { yaml, version, file });
  const openRenamed = () => {
    const renamed = writeYaml(withValue(readYaml(yaml).data, ["name"], otherName), yaml);
    openEditor(withQuery("/scenarios/new", { copy: id }), copyDraft, { yaml: renamed, file });
  };
  const standing = !version
    ? "That one comes with Turnwise, and cannot be changed."
    : isSame
      ? `${file} is the same as its version ${version}.`
      : `${file} differs from its version ${version}.`;
  return (
    <Dialog
      title={`There is already a scenario called “${name}”`}
      description={`${standing} You can open the file in the editor, where nothing is saved until you choose Save scenario.`}
      onClose={onClose}
    >
      {[nextDraft, copyDraft].some((draftName) => storage.read(draftName)) && (
        <p className="mb-4">
          This tab has unsaved changes to that scenario or a copy of it, which the file may replace.
        </p>
      )}
      <div className="flex flex-wrap gap-2">
        {version && (
          <Button tone="primary" onClick={openAsNext}>
            {isSame ? `Open version ${version}` : `Open it as version ${version + 1}`}
          </Button>
        )}
        <Button tone={version ? "plain" : "primary"} onClick={openRenamed}>
          Open it under another name
        </Button>
      </div>
    </Dialog>
  );
}
