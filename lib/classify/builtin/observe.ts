import type { ClassifierInput } from "../contract";
import { addJudgement, Trends } from "./features";
import { countMeasures, englishMeasures, type Measures } from "./measures";
import type { Judgement, Network } from "./network/network";
import { contextOf } from "./scene/context";
import { type Scene, walkScenes } from "./scene/scene";
import { isReadable } from "./text/language";

export interface Observation {
  scene: Scene;
  features: Measures;
  /** The strongest network, and what it made of the turn. */
  network: Network;
  judgement: Judgement;
}

/** Where a pass begins. The trends hold all that it needs from the networks' judgement of the turns before. */
export interface Start {
  turn: number;
  trends: Trends;
}

/** The features of each message in a language that is read. Training and serving both get theirs here. */
export async function* observe(
  conversation: ClassifierInput,
  networks: Network[],
  { turn: first, trends }: Start = { turn: 0, trends: new Trends() },
): AsyncGenerator<Observation> {
  let readable: boolean | undefined;
  for (const scene of walkScenes(conversation)) {
    readable = isReadable(scene.message, readable);
    if (readable === false) continue;
    if (scene.message.turn < first) {
      trends.skip(scene);
      continue;
    }
    const counts = countMeasures(scene);
    // With no prototype it is a hash table from the start, which is far quicker to fill.
    const features: Measures = Object.assign(Object.create(null), ...counts, ...englishMeasures(scene));
    const [context, values] = [contextOf(scene), counts.flatMap(Object.values)];
    const judgements: Judgement[] = [];
    for (const network of networks) {
      const judgement = await network.judge(context, values);
      addJudgement(features, network, judgement);
      judgements.push(judgement);
    }
    trends.advance(scene, features);
    yield { scene, features, network: networks[0] as Network, judgement: judgements[0] as Judgement };
  }
}
