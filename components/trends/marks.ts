import { runName } from "@/components/datasets/run-name";
import { allOf, capital, clip } from "@/lib/display";
import type { Setting } from "@/lib/server/analytics/trends/settings";
import type { AlertSummary } from "@/lib/server/monitors/alerts";
import type { RunSummary } from "@/lib/server/runs/list";
import { placeOf, type Slot } from "@/lib/trend/axis";
import type { Change } from "@/lib/trend/changes";
import type { Clock } from "./clock";

/** Something that happened at a moment, such as an alert. */
export interface Happening {
  time: number;
  text: string;
  isAlert?: boolean;
}

export interface Mark {
  at: number;
  texts: string[];
  isAlert: boolean;
}

const MOST_HAPPENINGS = 6;
/** Marks nearer than this share of the axis would cover each other, and so share a number. */
const NEAREST = 0.03;

export function settingName({ kind, key }: Setting): string {
  return { model: "the model", instructions: "the agents' instructions", metadata: clip(key, 40) }[kind];
}

function describeChange(setting: Setting, { began, ended }: Change): string {
  const some = (values: string[]) =>
    allOf([...values.slice(0, 3).map((value) => clip(value, 40)), ...(values.length > 3 ? ["others"] : [])]);
  if (setting.kind === "instructions") return `the instructions of ${some(began.length > 0 ? began : ended)} changed`;
  if (began.length > 0 && ended.length > 0)
    return `${settingName(setting)} changed from ${some(ended)} to ${some(began)}`;
  return `${settingName(setting)} ${began.length > 0 ? `${some(began)} came into` : `${some(ended)} went out of`} use`;
}

/** `runs` is newest first. */
export function classifierChanges(runs: RunSummary[], shown: RunSummary): Happening[] {
  const instrument = ({ classifier, version, thresholds, tuning, judging }: RunSummary) =>
    JSON.stringify([classifier, version, thresholds, tuning?.name, tuning?.version, judging?.model]);
  return runs.flatMap((run, place) => {
    const before = runs[place + 1];
    if (!before || !run.version || instrument(run) === instrument(before)) return [];
    const scorer = runName(shown, runs).split(":")[0];
    const text = `the classifier changed (${runName(run, runs)}). That makes no jump here, since ${scorer} scores every point`;
    return [{ time: run.createdAt.getTime(), text }];
  });
}

/** The label's alerts, and those about missing turns, which bear on every label. */
export function alertsOn(label: string, alerts: AlertSummary[]): Happening[] {
  return alerts
    .filter((alert) => (alert.label ?? label) === label)
    .map(({ openedAt, title }) => ({
      time: openedAt.getTime(),
      text: `a monitor raised an alert: ${title.replace(/\.$/, "")}`,
      isAlert: true,
    }));
}

export function placeMarks(settings: Setting[], happenings: Happening[], slots: Slot[], clock: Clock): Mark[] {
  const changes = settings.flatMap((setting) =>
    (setting.changes ?? []).map((change) => {
      const slot = slots[change.at] as Slot;
      return { at: slot.at - 0.5, text: `${clock.during(slot)}, ${describeChange(setting, change)}`, isAlert: false };
    }),
  );
  const latest = happenings
    .toSorted((a, b) => a.time - b.time)
    .flatMap(({ time, text, isAlert = false }) => {
      const at = placeOf(time, slots);
      return at === undefined ? [] : [{ at, text: `at ${clock.moment(time)}, ${text}`, isAlert }];
    })
    .slice(-MOST_HAPPENINGS);
  const marks: Mark[] = [];
  for (const { at, text, isAlert } of [...changes, ...latest].sort((a, b) => a.at - b.at)) {
    const last = marks.at(-1);
    if (last && at - last.at < NEAREST * (slots.at(-1)?.at ?? 0)) {
      last.texts.push(`${capital(text)}.`);
      last.isAlert ||= isAlert;
    } else marks.push({ at, texts: [`${capital(text)}.`], isAlert });
  }
  return marks;
}
