import { Section } from "@/components/ui/section";
import { PROTOCOLS } from "@/lib/experiment/protocols";
import type { ReplayDesign } from "@/lib/experiment/replay/design";

const EDITS = {
  rewrite: "The flagged agent's prompt became:",
  add: "Added to the end of the flagged agent's prompt:",
  replace: "became:",
};

const Quoted = ({ text }: { text: string }) => (
  <blockquote
    // biome-ignore lint/a11y/noNoninteractiveTabindex: a scrolling region must be reachable by keyboard
    tabIndex={0}
    className="max-h-40 overflow-y-auto whitespace-pre-wrap rounded-md bg-wash px-3 py-2 wrap-anywhere"
  >
    {text || <i className="text-muted">Nothing</i>}
  </blockquote>
);

export function TheFix({ design: { edit, protocol, models } }: { design: ReplayDesign }) {
  const used = PROTOCOLS.find(({ name }) => name === protocol);
  return (
    <Section title="The fix">
      <div className="space-y-1.5">
        {edit?.kind === "replace" && (
          <>
            <p className="text-muted">In the flagged agent's prompt, this passage:</p>
            <Quoted text={edit.find} />
          </>
        )}
        {edit && (
          <>
            <p className="text-muted">{EDITS[edit.kind]}</p>
            <Quoted text={edit.text} />
          </>
        )}
        {used && (
          <p>
            Protocol: <b className="font-medium">{used.title}</b>. {used.does}
          </p>
        )}
        <p className="text-muted">
          {models.original === models.fixed
            ? `On both sides, the flagged agent was played by ${models.original}.`
            : `The flagged agent was played by ${models.original} as it was, and by ${models.fixed} with the fix.`}
        </p>
      </div>
    </Section>
  );
}
