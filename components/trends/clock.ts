import type { Span, Step } from "@/lib/trend/steps";

export type Clock = ReturnType<typeof clockFor>;

/** Names for steps and moments, in a zone. Only for the server, since browsers abbreviate months in their own ways. */
export function clockFor(step: Step, timeZone: string) {
  const writer = (options: Intl.DateTimeFormatOptions) =>
    new Intl.DateTimeFormat("en-GB", { ...options, timeZone }).format;
  const [day, year] = [writer({ day: "numeric", month: "short" }), writer({ year: "numeric" })];
  const time = writer({ hour: "2-digit", minute: "2-digit" });
  const date = (moment: number) => `${day(moment)} ${year(moment)}`;
  const moment = (when: number) => `${time(when)} on ${date(when)}`;
  const name = ({ start }: Span) => ({ hour: moment, day: date, week: weekOf })[step](start);
  const weekOf = (start: number) => `the week of ${date(start)}`;
  const shortDate = (when: number) => (year(when) === year(Date.now()) ? day(when) : date(when));
  return {
    moment,
    name,
    /** With its preposition. */
    during: (span: Span) => `${{ hour: "in the hour from", day: "on", week: "in" }[step]} ${name(span)}`,
    tick: ({ start }: Span) => (step === "hour" ? [time(start), shortDate(start)] : [day(start), year(start)]),
  };
}
