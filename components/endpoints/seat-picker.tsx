"use client";

import { ButtonLink } from "@/components/ui/button";
import { Select } from "@/components/ui/field";
import { Notice } from "@/components/ui/notice";
import type { SeatChoice } from "@/lib/llm/seat-choice";
import type { ListedEndpoint } from "@/lib/server/endpoints/list";
import { ModelInput } from "./model-input";

interface Props {
  /** Whose seat it is, such as "Guest". */
  label: string;
  /** From `listEndpoints`. */
  endpoints: ListedEndpoint[];
  /** `{}` is the default endpoint's default model. */
  value: SeatChoice;
  onChange: (seat: SeatChoice) => void;
  /** For a seat that must follow Turnwise's prompt, such as an adversary's. */
  modelsOnly?: boolean;
}

/** Chooses who answers for an agent: a model on a saved endpoint, or the user's own agent. */
export function SeatPicker({ label, endpoints, value, onChange, modelsOnly }: Props) {
  const offered = endpoints.filter(({ ownAgent }) => !(modelsOnly && ownAgent));
  if (offered.length === 0) return <NoEndpoint />;
  const chosen = offered.find(({ id, name, isDefault }) =>
    value.endpoint ? value.endpoint === id || value.endpoint === name : isDefault,
  );
  return (
    <fieldset className="min-w-0">
      <legend className="mb-1 font-medium">{label}</legend>
      <div className="flex flex-wrap items-center gap-2">
        <Select
          aria-label={`${label}: endpoint`}
          className="w-52"
          required
          value={chosen?.id ?? ""}
          onChange={({ target }) => onChange({ endpoint: target.value })}
        >
          {!chosen && <option value="">Choose an endpoint</option>}
          {offered.map(({ id, name, ownAgent }) => (
            <option key={id} value={id}>
              {ownAgent ? `${name} (your agent)` : name}
            </option>
          ))}
        </Select>
        {chosen?.ownAgent && <span className="text-muted text-xs">It uses its own prompt, model and tools.</span>}
        {chosen && !chosen.ownAgent && (
          <ModelInput
            aria-label={`${label}: model`}
            className="w-52 placeholder:text-ink focus:placeholder:text-muted"
            endpointId={chosen.id}
            placeholder={chosen.model}
            value={value.model ?? ""}
            onChange={({ target }) => onChange({ endpoint: chosen.id, model: target.value.trimStart() || undefined })}
          />
        )}
      </div>
    </fieldset>
  );
}

export function NoEndpoint() {
  return (
    <Notice action={<ButtonLink href="/settings#endpoints">Open Settings</ButtonLink>}>
      No model is set up. The server's first owner can add an endpoint, with an API key or a local model.
    </Notice>
  );
}
