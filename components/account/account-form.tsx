"use client";

import { type ReactNode, useRef } from "react";
import { api } from "@/components/ui/api";
import { Field } from "@/components/ui/field";
import { Form } from "@/components/ui/form";
import { Notice } from "@/components/ui/notice";
import type { BodyOf } from "@/lib/api/client";
import { SsoForm } from "./sso-form";

interface Props {
  title: string;
  intro?: string;
  /** What the fields are sent to. Each answers with a session. */
  purpose: "sign-in" | "setup" | { invitation: string };
  submit: string;
  destination?: string;
  /** The ways in that the server offers. `provider` is the name of single sign-on's. */
  ways: { passwords: boolean; provider?: string };
  /** Why single sign-on has just sent them back. */
  refusal?: string;
  /** Whether to ask for the set-up code. One field serves both ways in. */
  needsCode?: boolean;
  children: ReactNode;
}

export function AccountForm({
  title,
  intro,
  purpose,
  submit,
  destination = "/",
  ways,
  refusal,
  needsCode,
  children,
}: Props) {
  const code = useRef<HTMLInputElement>(null);
  const codeField = needsCode && (
    <Field ref={code} label="Set-up code" name="code" hint="Printed in the terminal where Turnwise was started." />
  );
  const enter = async (body: BodyOf<"POST /api/setup">) => {
    // The browser checks only the fields of the form that is sent.
    if (code.current?.reportValidity() === false) return;
    if (purpose === "sign-in") await api("POST /api/session", { body });
    else if (purpose === "setup") await api("POST /api/setup", { body: { ...body, code: code.current?.value } });
    else await api("POST /api/join/{secret}", { params: { secret: purpose.invitation }, body });
    location.assign(destination);
    // The form stays busy until the next page replaces it.
    await new Promise(() => {});
  };
  return (
    <>
      <div>
        <h1 className="font-semibold text-xl tracking-tight">{title}</h1>
        {intro && <p className="mt-1 text-muted">{intro}</p>}
      </div>
      {refusal && <Notice problem>{refusal}</Notice>}
      {ways.provider && (
        <SsoForm
          provider={ways.provider}
          destination={destination}
          invitation={typeof purpose === "object" ? purpose.invitation : undefined}
          askAgain={refusal !== undefined}
        >
          {codeField}
        </SsoForm>
      )}
      {ways.provider && ways.passwords && (
        <p className="border-t pt-5 text-muted">
          {needsCode ? "Or use that code with a password." : "Or use a password."}
        </p>
      )}
      {ways.passwords && (
        <Form submit={submit} tone={ways.provider ? "plain" : "primary"} onSubmit={enter}>
          {children}
          {!ways.provider && codeField}
        </Form>
      )}
    </>
  );
}

export function NewAccountFields() {
  return (
    <>
      <Field label="Name" name="name" autoComplete="name" maxLength={200} />
      <Field label="Email" name="email" type="email" autoComplete="username" />
      <Field
        label="Password"
        name="password"
        type="password"
        autoComplete="new-password"
        minLength={8}
        hint="At least 8 characters."
      />
    </>
  );
}
