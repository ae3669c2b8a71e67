"use client";

import { type ComponentProps, type ReactNode, useState } from "react";
import { Button } from "./button";
import { Dialog } from "./dialog";
import { Form } from "./form";

interface Props<Values> extends Omit<ComponentProps<typeof Button>, "children"> {
  question: string;
  consequence: string;
  action: (values: Values) => Promise<unknown>;
  /** What must be chosen first. */
  fields?: ReactNode;
  /** An action with no fields is taken to be. */
  destructive?: boolean;
  children: string;
}

export function ConfirmButton<Values>({
  question,
  consequence,
  action,
  fields,
  destructive = !fields,
  children,
  ...button
}: Props<Values>) {
  const [asking, setAsking] = useState(false);
  const close = () => setAsking(false);
  return (
    <>
      <Button {...button} onClick={() => setAsking(true)}>
        {children}
      </Button>
      {asking && (
        <Dialog title={question} description={consequence} onClose={close}>
          <Form
            submit={children}
            tone={destructive ? "danger" : "primary"}
            onSubmit={(values: Values) => action(values).then(close)}
          >
            {fields}
          </Form>
        </Dialog>
      )}
    </>
  );
}
