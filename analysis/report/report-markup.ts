// Exhibits as HTML. Every text goes through `escapeMarkup`, as names come from users' files.
import { escapeMarkup } from '../wording.ts';
import { blankDocument } from './blank-document.ts';
import type { Exhibit, Headline, TextTable } from './exhibit.ts';

const HALF_WIDTH = 470;
const FULL_WIDTH = 720;
/** A table with more rows may run over a page break. */
const ROWS_KEPT_TOGETHER = 16;

export function paragraph(text: string | undefined, look: 'note' | 'warning'): string {
  return text ? `<p class="${look}">${escapeMarkup(text)}</p>` : '';
}

export function headlinesMarkup(headlines: readonly Headline[]): string {
  const items = headlines.map(
    ({ label, value, note = '' }) =>
      `<div><dt>${escapeMarkup(label)}</dt><dd class="value">${escapeMarkup(value)}</dd><dd class="note">${escapeMarkup(note)}</dd></div>`,
  );
  return `<dl>${items.join('')}</dl>`;
}

function tableMarkup({ headings, rows, wordColumns }: TextTable): string {
  const line = (tag: 'th' | 'td', texts: readonly string[]): string => {
    const cells = texts.map((text, column) => {
      const look = column < wordColumns ? '' : ' class="numeric"';
      return `<${tag}${look}>${escapeMarkup(text)}</${tag}>`;
    });
    return `<tr>${cells.join('')}</tr>`;
  };
  const body = rows.map((row) => line('td', row)).join('\n');
  return `<div class="scroll" tabindex="0"><table><thead>${line('th', headings)}</thead><tbody>${body}</tbody></table></div>`;
}

function exhibitMarkup({ title, note, draw, table, wide }: Exhibit, stamp?: string): string {
  const isLong = (table?.rows.length ?? 0) > ROWS_KEPT_TOGETHER;
  return [
    isLong ? '<figure class="long">' : '<figure>',
    `<figcaption><b>${escapeMarkup(title)}</b>${paragraph(note, 'note')}</figcaption>`,
    draw?.({ document: blankDocument(), width: wide ? FULL_WIDTH : HALF_WIDTH, stamp }).outerHTML,
    table && tableMarkup(table),
    '</figure>',
  ].join('');
}

/** Sets narrow exhibits two abreast, in rows that a page break never splits. */
export function exhibitsMarkup(exhibits: readonly Exhibit[], stamp?: string): string {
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
