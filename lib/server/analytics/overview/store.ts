import { LRUCache } from "lru-cache";
import type { ConversationQuery } from "@/lib/api/routes/conversations";
import type { Actor } from "../../access/actor";
import { type DatasetDetail, scopeOf } from "../../datasets/get";
import { isChanging } from "../../datasets/status";
import { logError } from "../../log";
import { searchOnce } from "../../query/found";
import { verdictStamp } from "../../query/rulings";
import { isUnfiltered, NO_FILTER, type Selection } from "../../query/selection";
import { readTally } from "../../query/tallies";
import { countHidden } from "../../query/visibility";
import { loadSummary, saveSummary } from "./stored";

/** While a dataset keeps changing, a summary rests this many times as long as it took to make. */
export const REST_FACTOR = 10;

interface Kept<Summary> {
  summary: Summary;
  /** The tallies' stamp from before it was made. */
  stamp: string;
  dueAt?: number;
}

type Summarise<Summary, Extra> = (
  actor: Actor,
  selection: Selection,
  extra: Extra,
  dataset: DatasetDetail,
) => Promise<Summary>;

/**
 * Keeps what follows from a dataset's files and results until those change. While they keep changing, the last summary
 * is shown and the next is made in the background. Someone from whom conversations are hidden neither reads nor fills it.
 * A store with a `name` also keeps its unfiltered summaries in the database, for every process.
 * Verdicts renew only a summary under a `status`, or one that is asked for with their stamp.
 * The selection that a summary is given has no `label`: one that needs it takes it in `extra`, which is part of the key.
 */
export class SummaryStore<Summary, Extra = void> {
  private readonly kept = new LRUCache<string, Kept<Summary>>({ max: 100 });

  constructor(
    private readonly summarise: Summarise<Summary, Extra>,
    private readonly name?: string,
  ) {}

  async get(
    actor: Actor,
    dataset: DatasetDetail,
    filter: ConversationQuery,
    extra: Extra,
    verdicts = "",
  ): Promise<Summary> {
    const { q, agent, model, role, tool, show, metadata, bounds, turn, status, from, to, zone } = filter;
    const chosen = { agent, model, role, tool, show, metadata, bounds, turn, status, from, to, zone };
    const query = { ...NO_FILTER, q: q || undefined, ...chosen };
    const selection = { ...scopeOf(dataset), query };
    const make = async () =>
      this.summarise(actor, { ...selection, found: await searchOnce(actor, dataset, query) }, extra, dataset);
    if (dataset.hidden > 0) return make();

    const { stamp, removals, conversations } = await readTally(actor, selection);
    // An empty dataset has nothing to keep, and another workspace's looks empty.
    if (conversations === 0) return make();
    const key = JSON.stringify([selection, extra, removals, verdicts, status && (await verdictStamp(dataset.id))]);
    const place =
      this.name && isUnfiltered(query)
        ? { datasetId: dataset.id, key: JSON.stringify([this.name, selection.runId, extra]), removals, verdicts }
        : undefined;

    const renew = async () => {
      const started = Date.now();
      const summary = await make();
      const dueAt = Date.now() + REST_FACTOR * (Date.now() - started);
      // An audit that began meanwhile may have left conversations out of it.
      if ((await countHidden(actor, [dataset.id])) > 0) this.kept.delete(key);
      else {
        this.kept.set(key, { summary, stamp, dueAt });
        // A page must still open when the disk is full.
        if (place)
          await saveSummary(place, stamp, summary).catch((error) => logError("could not keep a summary", error));
      }
      return summary;
    };

    if (place && this.kept.get(key)?.stamp !== stamp) {
      const stored = await loadSummary<Summary>(place);
      if (stored && (stored.stamp === stamp || !this.kept.has(key))) this.kept.set(key, stored);
    }
    const kept = this.kept.get(key);
    if (kept?.stamp === stamp) return kept.summary;
    if (!kept || !isChanging(dataset)) return renew();
    if ((kept.dueAt ?? 0) <= Date.now()) {
      kept.dueAt = Number.POSITIVE_INFINITY;
      renew().catch((error) => {
        this.kept.delete(key);
        logError("could not summarise a dataset", error);
      });
    }
    return kept.summary;
  }
}
