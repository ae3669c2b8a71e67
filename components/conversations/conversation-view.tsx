"use client";

import { usePathname, useSearchParams } from "next/navigation";
import { useMemo } from "react";
import { CurrentTurn } from "@/components/charts/current-turn-line";
import { LaneMap } from "@/components/charts/lane-map";
import { useTranscriptReview } from "@/components/review/use-transcript-review";
import { AgentPanel } from "@/components/transcript/agent-panel";
import { laneData } from "@/components/transcript/lane-data";
import { MetadataList } from "@/components/transcript/metadata-list";
import { RejectedDrafts } from "@/components/transcript/rejected-drafts";
import { SidePanelLayout } from "@/components/transcript/side-panel-layout";
import { Transcript } from "@/components/transcript/transcript";
import { useAddress } from "@/components/transcript/use-address";
import { useCurrentTurn } from "@/components/transcript/use-current-turn";
import { Button } from "@/components/ui/button";
import { Key } from "@/components/ui/key";
import { Notice } from "@/components/ui/notice";
import { useKeys } from "@/components/ui/use-keys";
import { count, plural } from "@/lib/display";
import { withQuery } from "@/lib/paths";
import type { ConversationDetail } from "@/lib/server/conversations/get";

interface Props {
  detail: ConversationDetail;
  /** The search that led here. */
  sought?: string;
  zone?: string;
  /** The reader's address, if they may give verdicts. */
  reviewer?: string;
  /** The dataset, if the reader may try a fix. */
  fixIn?: string;
}

export function ConversationView({ detail, sought, zone, reviewer, fixIn }: Props) {
  const { conversation, results, state, reason } = detail;
  const pathname = usePathname();
  const search = useSearchParams();
  const [current, select] = useCurrentTurn(
    conversation.turns.length,
    (Number.parseInt(search.get("turn") ?? "", 10) || 1) - 1,
  );
  const lanes = useMemo(() => laneData(conversation, results), [conversation, results]);

  const linkTo = (index: number, table?: string | null) =>
    withQuery(pathname, { run: search.get("run"), turn: index + 1, table });
  useAddress(linkTo(current, search.get("table")));

  const nextFlag = lanes.flags.find(({ turn }) => turn > current);
  const previousFlag = lanes.flags.findLast(({ turn }) => turn < current);
  const toNextFlag = nextFlag && (() => select(nextFlag.turn));
  const toPreviousFlag = previousFlag && (() => select(previousFlag.turn));
  useKeys({ j: () => select(current + 1), k: () => select(current - 1), f: toNextFlag, p: toPreviousFlag });

  const review = useTranscriptReview(detail, current, reviewer, fixIn);

  const controls = (
    <>
      <div className="flex items-center gap-1">
        <h2 className="grow font-semibold tabular-nums">
          Turn {count(current + 1)} of {count(conversation.turns.length)}
        </h2>
        <Button tone="quiet" disabled={!toPreviousFlag} onClick={toPreviousFlag}>
          Previous flag <Key>p</Key>
        </Button>
        <Button tone="quiet" disabled={!toNextFlag} onClick={toNextFlag}>
          Next <Key>f</Key>
        </Button>
      </div>
      <LaneMap data={lanes} current={current} onSelect={select} />
      <p className="text-muted text-xs max-lg:hidden">
        {state === "classified" && `${plural(lanes.flags.length, "flag")}. `}
        <Key>j</Key> and <Key>k</Key> move by turn.
      </p>
    </>
  );
  const details = (
    <>
      <CurrentTurn value={current}>
        <AgentPanel conversation={conversation} results={results} onSelect={select} />
      </CurrentTurn>
      <MetadataList metadata={conversation.metadata} />
    </>
  );
  return (
    <SidePanelLayout name="Agents and scores" controls={controls} details={details}>
      <div className="space-y-3">
        {state === "failed" && <Notice problem>Classification failed. {reason}</Notice>}
        {state === "unclassified" && (
          <Notice>Not classified, so it counts as neither flagged nor clean. {reason}</Notice>
        )}
        <RejectedDrafts metadata={conversation.metadata} />
        <Transcript
          conversation={conversation}
          results={results}
          current={current}
          sought={sought}
          zone={zone}
          linkTo={linkTo}
          onSelect={select}
          extras={review.extras}
        />
        {review.dialog}
      </div>
    </SidePanelLayout>
  );
}
