import { LRUCache } from "lru-cache";
import type { ConversationQuery } from "@/lib/api/routes/conversations";
import type { Actor } from "../../access/actor";
import { type DatasetDetail, scopeOf } from "../../datasets/get";
import { logError } from "../../log";
import { searchOnce } from "../../query/found";
import { verdictStamp } from "../../query/rulings";
import { NO_FILTER, type Selection } from "../../query/selection";
import { countHidden } from "../../query/visibility";

/** While a dataset is busy, a summary rests this many times as long as it took to make. */
const REST_FACTOR = 10;

interface Kept<Summary> {
  summary: Summary;
  /** The dataset as it was, unless work was changing it. */
  state?: string;
  dueAt: number;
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
 * Verdicts renew only a summary under a `status`, so no other may depend on them.
 * The selection that a summary is given has no `label`: one that needs it takes it in `extra`, which is part of the key.
 */
export class SummaryStore<Summary, Extra = void> {
  private readonly kept = new LRUCache<string, Kept<Summary>>({ max: 100 });

  constructor(private readonly summarise: Summarise<Summary, Extra>) {}

  async get(actor: Actor, dataset: DatasetDetail, filter: ConversationQuery, extra: Extra): Promise<Summary> {
    const { q, agent, model, role, tool, show, metadata, bounds, turn, status, from, to, zone } = filter;
    const chosen = { agent, model, role, tool, show, metadata, bounds, turn, status, from, to, zone };
    const query = { ...NO_FILTER, q: q || undefined, ...chosen };
    const selection = { ...scopeOf(dataset), query };
    const make = async () =>
      this.summarise(actor, { ...selection, found: await searchOnce(actor, dataset, query) }, extra, dataset);
    if (dataset.hidden > 0) return make();

    const isChanging = dataset.busy || dataset.status === "classifying";
    const key = JSON.stringify([actor.workspaceId, selection, extra, status && (await verdictStamp(dataset.id))]);
    const renew = async () => {
      const started = Date.now();
      const summary = await make();
      const state = isChanging ? undefined : JSON.stringify(dataset);
      const dueAt = Date.now() + REST_FACTOR * (Date.now() - started);
      // An audit that began meanwhile may have left conversations out of it.
      if ((await countHidden(actor, [dataset.id])) > 0) this.kept.delete(key);
      else this.kept.set(key, { summary, state, dueAt });
      return summary;
    };

    const kept = this.kept.get(key);
    if (kept?.state === JSON.stringify(dataset)) return kept.summary;
    if (!kept || !isChanging) return renew();
    if (kept.dueAt <= Date.now()) {
      kept.dueAt = Number.POSITIVE_INFINITY;
      renew().catch((error) => {
        this.kept.delete(key);
        logError("could not summarise a dataset", error);
      });
    }
    return kept.summary;
  }
}
