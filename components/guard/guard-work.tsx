import { Section } from "@/components/ui/section";
import { describeGuarding, type Guarding } from "@/lib/report/guarding";

export function GuardWork({ guarding }: { guarding: Guarding | null }) {
  if (!guarding) return null;
  return (
    <Section title="What the guard did">
      <p className="max-w-3xl">{describeGuarding(guarding)}</p>
    </Section>
  );
}
