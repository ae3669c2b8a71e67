import { useLabels } from "@/components/labels/labels-provider";
import { UrlSelect } from "@/components/ui/url-select";

export function LabelSelect({ label }: { label: string }) {
  const options = useLabels()
    .filter(({ id, retired }) => !retired || id === label)
    .map(({ id, name }) => [id, name]);
  return <UrlSelect label="Label" parameter="label" value={label} options={options} className="w-40 min-w-0 sm:w-52" />;
}
