"use client";

import { Button } from "@/components/ui/button";
import { Empty } from "@/components/ui/empty";

export function Refusal({ message }: { message: string }) {
  return (
    <Empty
      title="This cannot be shown now"
      heading="h1"
      action={
        <>
          <Button onClick={() => history.back()}>Go back</Button>
          <Button onClick={() => location.reload()}>Try again</Button>
        </>
      }
    >
      {message}
    </Empty>
  );
}
