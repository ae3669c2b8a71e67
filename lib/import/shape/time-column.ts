import { isoTime, parseSpreadsheetTime } from "@/lib/transcript/time";
import { asName } from "../records/fields";
import type { JsonObject } from "../records/json";
import { asStamp, findStamp } from "../records/stamps";
import { type Column, columnAt, isNumber, share } from "./columns";
import { HINTS } from "./hints";
import type { OrderField } from "./order";
import { valueAt } from "./paths";

const TIME_WORD = /^t$|unix|epoch|zeit|datum|fecha|hora|heure|data_?ora|дата|время|时间|時間|日時|시간/;

/** How to find each row's time: under a usual name, or else in a column whose values show it to hold times. */
export function stampReader(sample: JsonObject[], fields: OrderField[]): (row: JsonObject) => string | undefined {
  const field = fields.find(
    ({ path, kind, clock }) =>
      ["time", "date", "chosen"].includes(kind) && (clock || saysWhen(columnAt(sample, path), kind)),
  );
  if (!field) return findStamp;
  return (row) => {
    const [value, clock] = [field.path, field.clock].map((path) => (path ? valueAt(row, path) : undefined));
    if (asName(value) && asName(clock)) return findStamp(row) ?? asStamp(`${value} ${clock}`);
    return findStamp(row) ?? isoTime(parseSpreadsheetTime(value)) ?? asStamp(value);
  };
}

/** A day alone under an unusual name, as a booking's is, says what was talked about. */
function saysWhen(column: Column, kind: OrderField["kind"]): boolean {
  const { name, distinct, present } = column;
  const isNamed = kind === "time" || TIME_WORD.test(name);
  if (share(column, (value) => parseSpreadsheetTime(value) !== undefined) === 1) {
    const hasFractions = present.some((value) => /[.,]/.test(value));
    return isNamed && !HINTS.duration.test(name) && (hasFractions || /date/.test(name));
  }
  if (share(column, isNumber) === 1) return isNamed || kind === "chosen";
  return share(column, (value) => value.includes(":")) > 0.5 && (isNamed || distinct * 2 > present.length);
}
