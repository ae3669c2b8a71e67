const CELL_HEADINGS = Array.from(
  { length: 8 },
  (_, place) => `.report .r-stacks td:nth-last-child(${place + 1})::before { content: var(--heading-${place + 1}); }`,
).join("\n");

/** Plain CSS, so that a report looks the same in the app and as a file. */
export const REPORT_CSS = `
.report { line-height: 1.5; overflow-wrap: anywhere; }
.report :is(h1, h2, h3, p, figure, blockquote, ul) { margin: 0; padding: 0; }
.report h1 { font-size: 1.25rem; font-weight: 600; letter-spacing: -0.02em; margin-bottom: 0.25rem; }
.report h2 { font-size: 1rem; font-weight: 600; break-after: avoid; }
.report h3, .report summary, .report b { font-size: inherit; font-weight: 600; }
.report a[href] { color: inherit; text-decoration: underline; text-decoration-color: var(--edge); text-underline-offset: 2px; }
.report a[href]:hover { text-decoration-color: var(--ink); }
.report summary { cursor: pointer; padding: 0.25rem 0; }
.report .r-stack, .report .r-part { display: flex; flex-direction: column; gap: 0.75rem; min-width: 0; }
.report .r-part { margin-top: 2rem; padding-top: 1.5rem; border-top: 1px solid var(--line); }
.report .r-columns { display: grid; gap: 1.5rem 3rem; grid-template-columns: repeat(auto-fit, minmax(min(100%, 22rem), 1fr)); }
.report .r-note { color: var(--muted); font-size: 0.75rem; font-weight: 400; max-width: 48rem; }
.report .r-muted { color: var(--muted); }
.report .r-answer { margin-top: 1.5rem; padding: 1.25rem 1.5rem; border-radius: 0.5rem; background: var(--wash); }
.report .r-sentence { font-size: 1.375rem; font-weight: 600; letter-spacing: -0.015em; line-height: 1.3; max-width: 52rem; }
.report .r-numbers { font-size: 1.0625em; max-width: 52rem; }
.report ul.r-numbers { padding-left: 1.1em; list-style: disc; }
.report .r-numbers li + li { margin-top: 0.25em; }
.report .r-opening { margin-top: 1.5rem; }
.report .r-status { display: inline-block; padding: 0 0.45em; border: 1px dashed var(--edge); border-radius: 0.25rem; color: var(--ink); }
.report .r-confirmed { border: 1px solid var(--good); color: var(--good); }
.report .r-icon { display: inline-block; width: 1em; height: 1em; margin-right: 0.4em; vertical-align: -0.14em; }
.report .r-scroll { overflow-x: auto; }
.report table { width: 100%; border-collapse: collapse; text-align: left; overflow-wrap: normal; }
.report tr { border-bottom: 1px solid var(--line); break-inside: avoid; }
.report :is(th, td) { padding: 0.45rem 1rem 0.45rem 0; vertical-align: baseline; }
.report th { font-weight: 500; }
.report thead th { color: var(--muted); font-size: 0.75rem; vertical-align: bottom; }
.report .r-whole { white-space: nowrap; font-variant-numeric: tabular-nums; }
.report .r-heat { table-layout: fixed; min-width: calc(var(--columns) * 5.25rem); overflow-wrap: anywhere; }
.report .r-heat tbody th { padding-right: 0.45rem; font-size: 0.75rem; vertical-align: middle; }
.report .r-wide { grid-column: 1 / -1; }
.report .r-heat :is(td, thead th) { padding: 0.45rem; text-align: center; }
.report .r-heat td { border: 2px solid var(--page); vertical-align: middle; }
.report .r-heat td .r-note { color: var(--ink); }
.report figure { position: relative; min-width: 0; max-width: 30.5rem; break-inside: avoid; }
.report .r-chart { display: block; width: 100%; height: auto; font-size: 11px; }
.report .r-chart a { text-decoration: none; }
.report .r-chart a:hover rect { fill-opacity: 0.08; }
.report .r-example { padding-left: 0.9rem; border-left: 3px solid; gap: 0.35rem; break-inside: avoid; align-self: start; }
.report .r-text { white-space: pre-line; }
.report mark { color: inherit; background: color-mix(in srgb, var(--mark) 24%, transparent); }
@media screen and (max-width: 40rem) {
  .report .r-answer { padding: 1rem; }
  .report .r-sentence { font-size: 1.125rem; }
  .report .r-chart { font-size: 13px; }
  .report .r-stacks, .report .r-stacks tbody { display: block; }
  .report .r-stacks thead, .report .r-stacks td:empty { display: none; }
  .report .r-stacks tr { display: grid; grid-template-columns: 1fr 1fr; gap: 0.4rem 0.75rem; padding: 0.6rem 0; }
  .report .r-stacks :is(th, td) { padding: 0; }
  .report .r-stacks th { grid-column: 1 / -1; font-weight: 600; }
  .report .r-stacks td .r-whole { white-space: normal; }
  .report .r-stacks td::before { display: block; color: var(--muted); font-size: 0.75rem; }
  ${CELL_HEADINGS}
}
@page { margin: 15mm; }
@media print {
  .report .r-heading { break-inside: avoid; break-after: avoid; }
  .report .r-note { font-size: 9.5px; }
  .report .r-scroll:has(tr:nth-child(-n + 8):last-child) { break-inside: avoid; }
  .report { font-size: 11px; print-color-adjust: exact; }
  .report .r-scroll { overflow: visible; }
  .report .r-heat { min-width: 0; }
  .report .r-columns { grid-template-columns: 1fr 1fr; column-gap: 1.5rem; }
  .report .r-part { display: block; margin-top: 1rem; padding-top: 1rem; }
  .report .r-part :is(.r-scroll, .r-columns, .r-note) { margin-top: 0.4rem; }
  .report a[href] { text-decoration: none; }
  .report details:not([open]) { display: none; }
}`;
