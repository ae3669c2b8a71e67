import { useState } from "react";
import { Field } from "@/components/ui/field";
import type { Cap, Tokens } from "@/lib/llm/budget";

export function CapFields({ cap, onChange }: { cap: Cap; onChange: (cap: Cap) => void }) {
  const [lonePrice, setLonePrice] = useState<Partial<Tokens>>({});
  const prices = cap.prices ?? lonePrice;
  const field = (label: string, value: number | undefined, change: (value?: number) => Cap) => (
    <Field
      label={label}
      type="number"
      min={0}
      step="any"
      required={false}
      value={value ?? ""}
      onChange={({ target }) => onChange({ ...cap, ...change(target.value ? Number(target.value) : undefined) })}
    />
  );
  // With one price missing, a cap in dollars would leave those tokens uncounted.
  const price = (side: keyof Tokens) => (value?: number) => {
    const { input, output }: Partial<Tokens> = { ...prices, [side]: value };
    const isWhole = input !== undefined && output !== undefined;
    setLonePrice(isWhole ? {} : { input, output });
    return { prices: isWhole ? { input, output } : undefined };
  };
  return (
    <div className="grid grid-cols-2 items-end gap-4">
      {field("$ for a million tokens in", prices.input, price("input"))}
      {field("$ for a million tokens out", prices.output, price("output"))}
      {field("Cap in dollars", cap.maxCost, (maxCost) => ({ maxCost }))}
      {field("Cap in tokens", cap.maxTokens, (maxTokens) => ({ maxTokens }))}
    </div>
  );
}
