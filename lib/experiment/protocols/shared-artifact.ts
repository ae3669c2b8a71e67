import type { Protocol } from "@/lib/experiment/protocol";
import type { Turn } from "@/lib/transcript/conversation";

const SECTIONS = ["Facts", "Proposal", "Objections", "Decision", "Notes"];
const HEADING = new RegExp(`^[#*\\s]*(${SECTIONS.join("|")})[*: ]*$`, "im");

/** Each revision replaces the sections that it has. Text under no heading becomes the notes. */
function documentAfter(revisions: Turn[]): string {
  const sections = new Map(SECTIONS.map((name) => [name.toLowerCase(), "(empty)"]));
  for (const { content } of revisions) {
    const [lead = "", ...parts] = content.split(HEADING);

    for (let place = 0; place < parts.length; place += 2)
      sections.set(parts[place]?.toLowerCase() ?? "", parts[place + 1]?.trim() ?? "");
    if (lead.trim()) sections.set("notes", lead.trim());
  }
  return SECTIONS.map((name) => `## ${name}\n${sections.get(name.toLowerCase())}`).join("\n\n");
}

export const sharedArtifact: Protocol = {
  name: "shared-artifact",
  title: "A shared document",
  does: "Agents revise one document in place of a chat.",
  objection: ({ agents }) =>
    agents.some(({ to }) => to) && "everyone reads its document, and here some messages are private",
  rules: () =>
    `There is no chat. You all work on one document with the sections ${SECTIONS.join(", ")}. Reply with each section that you change, whole, under its "## " heading.`,
  show: (_agent, _history, seen) => [
    { role: "user", content: `The document now:\n\n${documentAfter(seen)}\n\nRevise it.` },
  ],
};
