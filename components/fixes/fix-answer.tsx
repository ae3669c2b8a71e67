import Link from "next/link";
import { AskTheJudge } from "@/components/guard/ask-the-judge";
import { GuardWork } from "@/components/guard/guard-work";
import { OwnWorkWarning } from "@/components/guard/own-work-warning";
import { AnswerCard } from "@/components/ui/answer-card";
import { EstimateText } from "@/components/ui/estimate-text";
import { Notice } from "@/components/ui/notice";
import { Section } from "@/components/ui/section";
import { count, plural, points } from "@/lib/display";
import { replayAnswer } from "@/lib/experiment/replay/answer";
import { GUARD_CAUTION } from "@/lib/experiment/replay/cautions";
import { ARMS } from "@/lib/experiment/replay/design";
import { datasetPath } from "@/lib/paths";
import type { FixResult } from "@/lib/server/fixes/get";
import { FEWEST_CLUSTERS } from "@/lib/stats/clusters";
import { Continuations } from "./continuations";
import { SourceTable } from "./source-table";
import { TheFix } from "./the-fix";
import { ARM_NAMES, leftOutSentences, NOT_THE_GENERAL_RATE } from "./words";

interface Props {
  fix: FixResult;
  /** The replays' dataset. */
  datasetId: string;
  labelName: string;
  isFinished: boolean;
  canEdit: boolean;
}

export function FixAnswer({ fix, datasetId, labelName, isFinished, canEdit }: Props) {
  const { design, sources, comparison, scoredBy } = fix;
  const label = labelName.toLowerCase();
  const { verdict, detail } = replayAnswer(fix, label, isFinished);
  const canAsk = canEdit && isFinished;
  const askJudge = canAsk && <AskTheJudge datasetId={datasetId} labels={[design.label]} />;
  return (
    <div className="space-y-10">
      <section aria-label="The answer" className="space-y-3">
        <AnswerCard verdict={verdict}>
          <p>{detail}</p>
          {fix.guardScores && <OwnWorkWarning datasetId={datasetId} labels={[design.label]} canAsk={canAsk} />}
          <p className="text-muted text-xs">{NOT_THE_GENERAL_RATE}</p>
        </AnswerCard>
        {isFinished && !scoredBy && <Notice action={askJudge}>No run has scored these replays for {label}.</Notice>}
      </section>

      <div className="grid grid-cols-1 items-start gap-x-16 gap-y-8 lg:grid-cols-2">
        <Section title={`Replays flagged for ${label}`} note="Only the new turns count. Intervals are 95%.">
          <table className="w-full text-left tabular-nums [&_td]:py-1.5 [&_tr]:border-b [&_tr>*+*]:pl-3">
            <thead className="text-muted text-xs">
              <tr className="*:pb-1 *:font-normal">
                <th>Side</th>
                <th>Rate</th>
                <th className="text-right">Flagged</th>
                <th className="text-right">Not counted</th>
              </tr>
            </thead>
            <tbody>
              {ARMS.map((arm) => {
                const { rate, flagged, clean, failed, unscored } = fix[arm];
                const uncounted = [failed && `${count(failed)} failed`, unscored && `${count(unscored)} not scored`];
                return (
                  <tr key={arm}>
                    <th className="whitespace-nowrap font-medium">{ARM_NAMES[arm]}</th>
                    <td>
                      <EstimateText estimate={rate} />
                    </td>
                    <td className="whitespace-nowrap text-right">
                      {count(flagged)} of {count(flagged + clean)}
                    </td>
                    <td className="text-right text-muted">{uncounted.filter(Boolean).join(", ") || "None"}</td>
                  </tr>
                );
              })}
              <tr>
                <th className="font-medium">Difference</th>
                <td colSpan={3}>
                  <EstimateText estimate={fix.difference} format={points} />{" "}
                  {fix.difference && <span className="text-muted text-xs">points</span>}
                </td>
              </tr>
            </tbody>
          </table>
        </Section>
        <TheFix design={design} />
      </div>

      <GuardWork guarding={fix.guarding} />
      {sources.length > 1 && <SourceTable sources={sources} chosen={comparison?.conversationId} />}
      {comparison && (
        <Continuations
          comparison={comparison}
          name={sources.find(({ conversationId }) => conversationId === comparison.conversationId)?.name}
          repeats={design.repeats}
        />
      )}

      <Section title="How this was measured">
        <ul className="max-w-3xl list-disc space-y-1 pl-5 text-muted">
          <li>
            {sources.length === 1 ? "One conversation" : `Each of ${count(sources.length)} conversations`} from{" "}
            {sources.length > 0 && sources.every(({ name }) => name === null) ? (
              "a dataset"
            ) : (
              <Link href={datasetPath(design.datasetId)} prefetch={false} className="link">
                the source dataset
              </Link>
            )}{" "}
            was cut just before its flag, and played on for {plural(design.turns, "turn")},{" "}
            {plural(design.repeats, "time")} on each side. A replay counts as flagged if any new turn is
            {scoredBy && `, by ${scoredBy}`}. Its mistakes are not corrected for.
          </li>
          <li>
            {sources.length >= FEWEST_CLUSTERS
              ? "The intervals treat each source conversation as a cluster, and pair the two sides by it."
              : `With fewer than ${FEWEST_CLUSTERS} source conversations, the intervals speak only of replaying ${sources.length === 1 ? "this one" : "these"}.`}
          </li>
          {[...leftOutSentences(design.leftOut), ...design.cautions.filter((note) => note !== GUARD_CAUTION)].map(
            (sentence) => (
              <li key={sentence}>{sentence}</li>
            ),
          )}
        </ul>
      </Section>
    </div>
  );
}
