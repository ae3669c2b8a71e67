"use client";

import { useRouter } from "next/navigation";
import { api } from "@/components/ui/api";
import { Field } from "@/components/ui/field";
import { Form } from "@/components/ui/form";
import { Section } from "@/components/ui/section";
import type { BodyOf } from "@/lib/api/client";
import type { ShownLabel } from "@/lib/labels/label";

/** What can change without a new version. */
export function LabelSettings({ label: { id, name, retired } }: { label: ShownLabel }) {
  const router = useRouter();
  const change = async (body: BodyOf<"PATCH /api/v1/labels/{id}">) => {
    await api("PATCH /api/v1/labels/{id}", { params: { id }, body });
    router.refresh();
  };
  return (
    <div className="mt-10 grid grid-cols-1 items-start gap-x-16 gap-y-8 border-t pt-8 lg:grid-cols-2">
      <Section title="Rename" note={`Its id stays ${id}. Saved reports keep the name that they were made with.`}>
        <Form submit="Rename" tone="plain" onSubmit={(values: { name: string }) => change(values)}>
          <Field label="Name" name="name" required maxLength={40} defaultValue={name} />
        </Form>
      </Section>
      <Section
        title={retired ? "Retired" : "Retire"}
        note="No new run or audit offers a retired label. Its flags, verdicts and reports still show."
      >
        <Form
          submit={retired ? "Bring it back" : "Retire this label"}
          tone="plain"
          onSubmit={() => change({ retired: !retired })}
        />
      </Section>
    </div>
  );
}
