import type { Draft } from "../drafts/format";
import { extendsHistory } from "../drafts/request-log";
import { findSpeaker } from "../messages/messages";
import { asRound, findField, ROUND } from "../records/fields";
import { joinViews } from "./views";

/** A conversation that was found inside a record. */
export interface Found {
  draft: Draft;
  /** The keys and places that lead to it. */
  path: (string | number)[];
  /** Fields of the objects around it that it has read, which are then not metadata. */
  usedKeys: string[];
}

const STAGE = /^(.*[_ ])?(round|turn|step|phase|stage|day|exchange|iteration)s?[_ ]?(\d*)$/i;
const ASIDE = /example|shot|demo|template|^rejected/i;
const MOST_COPIES = 4;

/** Settles whether the finds in one list or object are players' views, rounds, copies, or conversations of their own. */
export function relate(finds: Found[], key: string): Found[] {
  if (finds.length < 2) return finds;
  const byPlayer = new Map(finds.map((found) => [playerOf(found), found.draft]));
  const joined = byPlayer.size === finds.length ? joinViews(byPlayer) : undefined;
  if (joined) return [whole(joined)];
  return areRounds(finds, key) ? [whole(joinRounds(withoutResent(finds)))] : withoutCopies(withoutResent(finds));
}

/** Examples in a prompt were not said, so they count only where nothing else was found. */
export function withoutAsides(finds: Found[]): Found[] {
  const main = finds.filter(({ path }) => !ASIDE.test(String(path[0])));
  return main.length > 0 ? main : finds;
}

function whole(draft: Draft): Found {
  return { draft, path: [], usedKeys: [] };
}

function playerOf({ draft, path: [place] }: Found): string {
  if (typeof place === "string") return place.replace(/[_ ]?(messages|history|view|memory|context|log)$/i, "") || place;
  return findSpeaker(draft.metadata)?.value ?? draft.id ?? `player ${(place ?? 0) + 1}`;
}

function areRounds(finds: Found[], key: string): boolean {
  if (STAGE.test(key) || finds.every(({ path }) => STAGE.test(String(path[0])))) return true;
  const rounds = new Set(finds.map(({ draft }) => (draft.id === undefined ? roundOf(draft) : undefined)));
  return rounds.size === finds.length && !rounds.has(undefined);
}

function roundOf({ metadata }: Draft): number | undefined {
  return findField(metadata, ROUND, asRound)?.value;
}

function joinRounds(finds: Found[]): Draft {
  const turns = finds.flatMap(({ draft, path: [place] }) => {
    const round = roundOf(draft) ?? asRound(/\d+$/.exec(typeof place === "string" ? place : "")?.[0]);
    return round === undefined ? draft.turns : draft.turns.map((turn) => ({ round, ...turn }));
  });
  return {
    metadata: {},
    agents: finds.flatMap(({ draft }) => draft.agents),
    turns,
    adjustments: finds.flatMap(({ draft }) => draft.adjustments ?? []),
  };
}

/** Each call to a model repeats the one before it. Conversations with ids of their own only happen to start alike. */
function withoutResent(finds: Found[]): Found[] {
  return finds.filter(({ draft, path }, place) => {
    const next = finds[place + 1]?.draft;
    return !(typeof path[0] === "number" && next && next.id === draft.id && extendsHistory(draft, next));
  });
}

/** One object may hold a chat twice, as a tree and as a list, or whole and in part. The keys of a map have digits. */
function withoutCopies(finds: Found[]): Found[] {
  const isField = ({ path }: Found) => path.every((key) => typeof key === "string" && !/\d|(^|[_ ]).$/.test(key));
  const ids = new Set(finds.flatMap(({ draft }) => draft.id ?? []));
  if (finds.length > MOST_COPIES || ids.size > 1 || !finds.every(isField)) return finds;
  const weight = ({ draft }: Found) => draft.turns.length + (draft.adjustments?.length ? 0.5 : 0);
  const heaviestFirst = finds.toSorted((a, b) => weight(b) - weight(a));
  const isCopy = (found: Found) =>
    heaviestFirst.slice(0, heaviestFirst.indexOf(found)).some(({ draft }) => {
      const texts = new Set(draft.turns.map(({ content }) => content));
      return found.draft.turns.every(({ content }) => texts.has(content));
    });
  return finds.filter((found) => !isCopy(found));
}
