"use client";

import { useRouter } from "next/navigation";
import { labelColour } from "@/components/labels/label-colour";
import { FlagNote } from "@/components/transcript/flag-note";
import { MessageText } from "@/components/transcript/message-text";
import { clip } from "@/lib/display";
import type { Excerpt } from "@/lib/experiment/replay/excerpt";
import { conversationPath } from "@/lib/paths";

/** A few messages of a conversation, with their flags and evidence. */
export function Said({ excerpt: { datasetId, conversationId, run, messages } }: { excerpt: Excerpt }) {
  const router = useRouter();
  const open = (turn: number) => router.push(conversationPath(datasetId, conversationId, { turn, run }));
  return (
    <div className="space-y-2">
      {messages.map(({ index, speaker, content, flags }) => (
        <div
          key={index}
          className="space-y-1 border-l-[3px] pl-2.5"
          style={{ borderColor: flags[0] ? labelColour(flags[0].label) : "var(--line)" }}
        >
          <p className="truncate">
            <span className="font-semibold">{clip(speaker, 80)}</span>
            <span className="ml-2 text-muted text-xs">turn {index + 1}</span>
          </p>
          <MessageText
            text={content}
            spans={flags.flatMap(({ label, evidence }) =>
              evidence
                .filter(({ turn }) => turn === index)
                .map(({ start, end }) => ({ start, end, colour: labelColour(label) })),
            )}
          />
          {flags.map((flag) => (
            <FlagNote key={flag.label} flag={flag} index={index} onSelect={open} />
          ))}
        </div>
      ))}
    </div>
  );
}
