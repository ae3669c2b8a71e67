import { sum } from "d3-array";
import type { Actor } from "../access/actor";
import { findDatasetToSendTo, type Sender } from "../access/sender";
import { PORTION_BYTES } from "../conversations/portions";
import { db } from "../db/client";
import { isServiceError } from "../errors";
import { maskerForSenders } from "../secrets/masking";
import { admit } from "./admit";
import { type Addition, type Appended, appendAll } from "./store";

const GROUP_TURNS = 2000;

interface Waiter {
  addition: Addition;
  resolve(appended: Appended): void;
  reject(error: unknown): void;
}

/** By dataset, the requests that came while a transaction was open. */
const waiting = new Map<string, Waiter[]>();

/** Adds turns to a conversation, making it if need be. They are committed by the time it returns. */
export async function appendTurns(caller: Actor | Sender, datasetId: string, sent: Addition): Promise<Appended> {
  const dataset = await findDatasetToSendTo(caller, datasetId);
  await admit(datasetId, sent.turns.length);
  const addition = dataset.mask ? (await maskerForSenders(dataset)).value(sent) : sent;
  return new Promise((resolve, reject) => {
    const waiter = { addition, resolve, reject };
    const line = waiting.get(datasetId);
    if (line) line.push(waiter);
    else void serve(datasetId, [waiter]);
  });
}

/** Writers to a dataset take turns at its lock anyway, so those that wait share one transaction and its round trips. */
async function serve(datasetId: string, line: Waiter[]): Promise<void> {
  waiting.set(datasetId, line);
  while (line.length > 0) await commit(datasetId, takeGroup(line));
  waiting.delete(datasetId);
}

function takeGroup(line: Waiter[]): Waiter[] {
  let [size, fullness] = [0, 0];
  for (const { addition } of line) {
    if (fullness >= 1) break;
    fullness += sum(addition.turns, ({ content }) => 1 / GROUP_TURNS + content.length / PORTION_BYTES);
    size++;
  }
  return line.splice(0, size);
}

async function commit(datasetId: string, group: Waiter[]): Promise<void> {
  const additions = group.map(({ addition }) => addition);
  try {
    const outcomes = await db().$transaction((tx) => appendAll(tx, datasetId, additions));
    for (const [place, outcome] of outcomes.entries()) {
      if (isServiceError(outcome)) group[place]?.reject(outcome);
      else group[place]?.resolve(outcome);
    }
  } catch (error) {
    for (const { reject } of group) reject(error);
  }
}
