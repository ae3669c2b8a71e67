import { capital } from "@/lib/display";
import { type Path, type Problem, valueAt } from "@/lib/experiment/draft";
import { asText } from "./draft-context";

interface Props {
  problems: Problem[];
  /** Without it, problems are placed by their lines. */
  draft?: unknown;
  onGo(problem: Problem): void;
}

const MOST_SHOWN = 12;

export function ProblemList({ problems, draft, onGo }: Props) {
  if (problems.length === 0) return null;
  return (
    <ul aria-label="Problems" className="space-y-1.5 rounded-md bg-wash px-3 py-2">
      {problems.slice(0, MOST_SHOWN).map((problem) => (
        <li key={`${problem.path} ${problem.message}`} className="wrap-anywhere">
          <button type="button" className="link min-h-6 text-left font-medium" onClick={() => onGo(problem)}>
            {draft
              ? placeOf(problem.path, draft)
              : [`Line ${problem.line ?? 1}`, problem.path.join(".")].filter(Boolean).join(", ")}
          </button>
          : {problem.message}
        </li>
      ))}
      {problems.length > MOST_SHOWN && <li className="text-muted">And {problems.length - MOST_SHOWN} more.</li>}
    </ul>
  );
}

function placeOf(path: Path, draft: unknown): string {
  const words = path.map((part) => (typeof part === "number" ? part + 1 : part.replace("turnLimit", "turn limit")));
  if (path[0] !== "agents" || path.length < 2) return capital(words.join(", ")) || "The scenario";
  const agent = asText(valueAt(draft, [...path.slice(0, 2), "name"])) || `Agent ${words[1]}`;
  return [agent, ...words.slice(2)].join(", ");
}
