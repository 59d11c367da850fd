// A description as one printable HTML file, with no script and no request to any server.
// Every text is escaped, as names come from users' files.
import { parseHTML } from 'linkedom';
import { SIMULATED_STAMP } from '../charts/chart.ts';
import { drawChart } from '../charts/draw.ts';
import type { AnalysisOptions } from '../measures/sample.ts';
import { escapeMarkup } from '../wording.ts';
import {
  SIMULATED_NOTE,
  type Description,
  type Exhibit,
  type Findings,
  type Headline,
  type Section,
  type TextTable,
} from './description.ts';

const HALF_WIDTH = 470;
const FULL_WIDTH = 720;
/** A table with more rows may run over a page break. */
const ROWS_KEPT_TOGETHER = 16;
/** A table with more rows goes to the appendix, so that the figures can be read together. */
const MAX_ROWS_IN_PLACE = 24;

const STYLE = `
* { box-sizing: border-box; }
body { max-width: 1000px; margin: 0 auto; padding: 32px 16px; color: #1c2430; font: 14px/1.5 Inter, system-ui, sans-serif; font-variant-ligatures: no-contextual; }
h1 { margin: 0; font-size: 26px; letter-spacing: -0.02em; overflow-wrap: anywhere; }
h2 { margin: 36px 0 16px; padding-bottom: 6px; border-bottom: 2px solid; font-size: 18px; break-after: avoid; }
p, dd { margin: 0; }
figure { margin: 0 0 24px; break-inside: avoid; }
figcaption { margin-bottom: 8px; break-after: avoid; }
figcaption b { display: block; }
.note, dt, th { color: #5b6675; font-size: 12.5px; }
.note { margin: 4px 0; }
.sentence { margin: 6px 0; }
.findings { margin: 20px 0; padding-left: 14px; border-left: 3px solid #2757c9; font-size: 15px; break-inside: avoid; }
.warning { margin: 12px 0; padding: 8px 12px; border: 1px solid #d9b45c; border-radius: 6px; background: #fdf3dc; break-inside: avoid; }
dl { display: flex; flex-wrap: wrap; gap: 12px 24px; justify-content: space-between; margin: 20px 0; break-inside: avoid; }
.value { font-size: 24px; font-weight: 600; }
.pair { display: grid; grid-template-columns: repeat(2, minmax(0, 1fr)); gap: 0 28px; break-inside: avoid; }
summary { margin: 8px 0; font-weight: 600; cursor: pointer; }
.long { break-inside: auto; }
.scroll { overflow-x: auto; }
svg + .scroll { margin-top: 10px; }
table { width: 100%; border-collapse: collapse; font-size: 12.5px; }
th, td { padding: 4px 6px; border-bottom: 1px solid #e3e7ed; text-align: left; }
th { font-weight: 500; }
tr { break-inside: avoid; }
.numeric { font-variant-numeric: tabular-nums; text-align: right; }
td.numeric { white-space: nowrap; }
@media screen and (max-width: 720px) {
  .pair { display: block; }
  dl { display: grid; grid-template-columns: 1fr 1fr; }
  td:first-child { white-space: nowrap; }
}
@page { margin: 15mm; @bottom-center { content: counter(page); font: 9px system-ui, sans-serif; } }
@media print {
  html { zoom: 0.66; text-rendering: geometricPrecision; }
  body { max-width: none; padding: 0; print-color-adjust: exact; }
  .scroll { overflow: visible; }
  th, td { padding-block: 2px; }
  details:not([open]) { display: inline-block; margin-right: 16px; }
}
`;

export interface ReportOptions extends AnalysisOptions {
  title: string;
  /** Of Hanoi Lab. */
  version: string;
}

const TODAY = new Intl.DateTimeFormat('en-GB', { dateStyle: 'long' });

export const bylineOf = ({ version }: ReportOptions): string =>
  `Made by Hanoi Lab ${version} on ${TODAY.format()}.`;

/** A document for drawing charts where there is no browser. */
export const blankDocument = (): Document => parseHTML('<!doctype html><html></html>').document;

const rowsIn = ({ table }: Exhibit): number => table?.rows.length ?? 0;

function paragraph(text: string | undefined, look: 'note' | 'sentence' | 'warning'): string {
  return text ? `<p class="${look}">${escapeMarkup(text)}</p>` : '';
}

function headlinesMarkup(headlines: readonly Headline[]): string {
  const items = headlines.map(
    ({ label, value, note = '' }) =>
      `<div><dt>${escapeMarkup(label)}</dt><dd class="value">${escapeMarkup(value)}</dd><dd class="note">${escapeMarkup(note)}</dd></div>`,
  );
  return items.length > 0 ? `<dl>${items.join('')}</dl>` : '';
}

function findingsMarkup({ title, sentences, note }: Findings): string {
  const body = sentences.map((sentence) => paragraph(sentence, 'sentence')).join('');
  return `<div class="findings"><b>${escapeMarkup(title)}</b>${body}${paragraph(note, 'note')}</div>`;
}

function tableMarkup({ headings, rows, wordColumns, footnote }: TextTable): string {
  const line = (tag: 'th' | 'td', texts: readonly string[]): string => {
    const cells = texts.map((text, column) => {
      const look = column < wordColumns ? '' : ' class="numeric"';
      return `<${tag}${look}>${escapeMarkup(text)}</${tag}>`;
    });
    return `<tr>${cells.join('')}</tr>`;
  };
  const body = rows.map((row) => line('td', row)).join('\n');
  return `<div class="scroll" tabindex="0"><table><thead>${line('th', headings)}</thead><tbody>${body}</tbody></table></div>${paragraph(footnote, 'note')}`;
}

function exhibitMarkup(exhibit: Exhibit, stamp?: string): string {
  const { title, note, sentences = [], chart, table, wide } = exhibit;
  const width = wide ? FULL_WIDTH : HALF_WIDTH;
  return [
    rowsIn(exhibit) > ROWS_KEPT_TOGETHER ? '<figure class="long">' : '<figure>',
    `<figcaption><b>${escapeMarkup(title)}</b>${paragraph(note, 'note')}</figcaption>`,
    chart && drawChart(chart, { document: blankDocument(), width, stamp }).outerHTML,
    ...sentences.map((sentence) => paragraph(sentence, 'sentence')),
    paragraph(exhibit.paragraph, 'sentence'),
    table && tableMarkup(table),
    '</figure>',
  ].join('');
}

/** Sets narrow exhibits two abreast, in rows that a page break never splits. */
function exhibitsMarkup(exhibits: readonly Exhibit[], stamp?: string): string {
  const rows: Exhibit[][] = [];
  for (const exhibit of exhibits) {
    const last = rows.at(-1);
    const hasRoom = last?.length === 1 && !last[0]?.wide && !exhibit.wide;
    if (hasRoom) last.push(exhibit);
    else rows.push([exhibit]);
  }
  const rowMarkup = (row: Exhibit[]): string => {
    const figures = row.map((exhibit) => exhibitMarkup(exhibit, stamp)).join('\n');
    return row[0]?.wide ? figures : `<div class="pair">${figures}</div>`;
  };
  return rows.map(rowMarkup).join('\n');
}

function sectionMarkup({ title, headlines = [], exhibits }: Section, stamp?: string): string {
  const shown = exhibits.filter((exhibit) => !isFolded(exhibit));
  if (shown.length === 0) return '';
  return `<section><h2>${escapeMarkup(title)}</h2>${headlinesMarkup(headlines)}\n${exhibitsMarkup(shown, stamp)}</section>`;
}

const isFolded = (exhibit: Exhibit): boolean =>
  exhibit.appendix === true || rowsIn(exhibit) > MAX_ROWS_IN_PLACE;

function appendixMarkup(sections: readonly Section[], stamp?: string): string {
  const parts = sections.flatMap(({ title, headlines = [], exhibits }) => {
    const folded = exhibits.filter(isFolded);
    if (folded.length === 0) return [];
    const above = folded.length === exhibits.length ? headlinesMarkup(headlines) : '';
    return `<details><summary>${escapeMarkup(title)}</summary>${above}${exhibitsMarkup(folded, stamp)}</details>`;
  });
  if (parts.length === 0) return '';
  const note = 'More figures and tables. Open a part in the HTML file to read or print it.';
  return `<section><h2>Appendix</h2>${paragraph(note, 'note')}${parts.join('\n')}</section>`;
}

export function htmlDocument(title: string, byline: string, description: Description): string {
  const { simulated, warnings, leftOut, findings, headlines, sections, method } = description;
  const stamp = simulated ? SIMULATED_STAMP : undefined;
  const printed = sections.filter(({ detail }) => !detail);
  return [
    '<!doctype html>',
    '<html lang="en"><head><meta charset="utf-8">',
    '<meta name="viewport" content="width=device-width, initial-scale=1">',
    `<title>${escapeMarkup(title)}</title><link rel="icon" href="data:,"><style>${STYLE}</style></head>`,
    `<body><main><h1>${escapeMarkup(title)}</h1>`,
    paragraph(byline, 'note'),
    ...[simulated ? SIMULATED_NOTE : '', ...warnings].map((text) => paragraph(text, 'warning')),
    findings ? findingsMarkup(findings) : '',
    headlinesMarkup(headlines),
    paragraph(leftOut, 'note'),
    ...printed.map((section) => sectionMarkup(section, stamp)),
    paragraph(method.join(' '), 'note'),
    appendixMarkup(printed, stamp),
    '</main></body></html>\n',
  ].join('\n');
}
