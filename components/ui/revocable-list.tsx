"use client";

import { ConfirmButton } from "./confirm-button";

interface Props {
  items: { id: string; text: string }[];
  revoke: (id: string) => Promise<unknown>;
}

/** Invitations, tokens or links. */
export function RevocableList({ items, revoke }: Props) {
  return (
    <ul className="divide-y border-y empty:hidden">
      {items.map(({ id, text }) => (
        <li key={id} className="flex items-center gap-2 py-1">
          <span className="min-w-0 grow truncate">{text}</span>
          <ConfirmButton
            tone="quiet"
            question={`Revoke “${text}”?`}
            consequence="It stops working at once, and cannot be brought back."
            action={() => revoke(id)}
          >
            Revoke
          </ConfirmButton>
        </li>
      ))}
    </ul>
  );
}
