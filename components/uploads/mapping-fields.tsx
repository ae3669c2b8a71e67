import { useId } from "react";
import { Check, Labelled } from "@/components/ui/check";
import { controlClass, Select } from "@/components/ui/field";
import { clip } from "@/lib/display";
import type { Mapping } from "@/lib/import/mapping";
import { MAPPING_WORDS } from "./mapping-words";
import type { FilePreview } from "./send-file";

const FIELDS = ["conversation", "speaker", "text", "answer", "order"] as const;

/** Suggestions only: any name that the server knows may be typed. */
const ENCODINGS = [
  "utf-8",
  "utf-16le",
  "utf-16be",
  "windows-1250",
  "windows-1251",
  "windows-1252",
  "windows-1253",
  "windows-1254",
  "windows-1255",
  "windows-1256",
  "koi8-r",
  "shift_jis",
  "euc-jp",
  "gb18030",
  "big5",
  "euc-kr",
];

interface Props {
  mapping: Mapping;
  /** It gives what there is to choose from, and what was found where nothing is chosen. */
  preview?: FilePreview;
  onChange: (mapping: Mapping) => void;
}

export function MappingFields({ mapping, preview, onChange }: Props) {
  const encodingsId = useId();
  const { lists = [], fields = [], textSpeakers = [], chosen = {} } = preview ?? {};
  const select = (key: "list" | (typeof FIELDS)[number], paths: string[]) => {
    const [value, found] = [mapping[key], chosen[key]];
    const options = [...new Set(value ? [...paths, value] : paths)];
    if (options.length === 0) return null;
    return (
      <Labelled key={key} label={MAPPING_WORDS[key]}>
        <Select
          aria-label={MAPPING_WORDS[key]}
          className="w-full min-w-0"
          value={value ?? ""}
          onChange={({ target }) => onChange({ ...mapping, [key]: target.value || undefined })}
        >
          <option value="">{found && !value ? `${clip(found, 40)} (automatic)` : "Automatic"}</option>
          {options.map((path) => (
            <option key={path} value={path}>
              {clip(path, 60)}
            </option>
          ))}
        </Select>
      </Labelled>
    );
  };
  return (
    <>
      <div className="grid grid-cols-2 gap-3 *:grid-cols-1 sm:grid-cols-4">
        {select("list", lists)}
        {FIELDS.map((key) => select(key, fields))}
        <Labelled label={MAPPING_WORDS.encoding}>
          <input
            aria-label={MAPPING_WORDS.encoding}
            list={encodingsId}
            maxLength={40}
            placeholder="Automatic"
            className={`${controlClass} w-full`}
            value={mapping.encoding ?? ""}
            onChange={({ target }) => onChange({ ...mapping, encoding: target.value.trim() || undefined })}
          />
          <datalist id={encodingsId}>
            {ENCODINGS.map((name) => (
              <option key={name} value={name} />
            ))}
          </datalist>
        </Labelled>
      </div>
      {(textSpeakers.length > 0 || mapping.speakers) && (
        <SpeakerChoice
          names={[...new Set([...textSpeakers, ...(preview?.speakers ?? []), ...(mapping.speakers ?? [])])]}
          ticked={mapping.speakers ?? preview?.speakers ?? []}
          onChange={(speakers) => onChange({ ...mapping, speakers: speakers.length > 0 ? speakers : undefined })}
        />
      )}
    </>
  );
}

function SpeakerChoice({
  names,
  ticked,
  onChange,
}: {
  names: string[];
  ticked: string[];
  onChange: (names: string[]) => void;
}) {
  const toggle = (toggled: string) => onChange(names.filter((name) => ticked.includes(name) !== (name === toggled)));
  return (
    <fieldset className="min-w-0">
      <legend className="font-medium">{MAPPING_WORDS.speakers}</legend>
      <p className="mb-1 text-muted text-xs">Tick those who take turns. Any other label stays in the text.</p>
      <div className="flex max-h-28 flex-wrap gap-x-5 gap-y-1 overflow-y-auto">
        {names.map((name) => (
          <Check key={name} checked={ticked.includes(name)} onChange={() => toggle(name)}>
            {clip(name, 30)}
          </Check>
        ))}
      </div>
    </fieldset>
  );
}
