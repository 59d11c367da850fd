// A description as plain text. Charts are left out: their numbers are in the tables.
import { alignedTable, paragraphs } from '../wording.ts';
import {
  SIMULATED_NOTE,
  type Description,
  type Exhibit,
  type Headline,
  type Section,
} from './description.ts';

function headlineLines(headlines: readonly Headline[]): string[] {
  return alignedTable(headlines.map(({ label, value, note = '' }) => [label, value, note]));
}

function exhibitLines(exhibit: Exhibit): string[] {
  const { title, note = '', sentences = [], chart } = exhibit;
  const table = exhibit.terminalTable ?? exhibit.table;
  if (chart && !table && sentences.length === 0) return [];
  const rows = table ? alignedTable([table.headings, ...table.rows]) : [];
  return [title, note, ...sentences, ...rows.map((row) => `  ${row}`), table?.footnote ?? ''];
}

function sectionParagraphs({ headlines = [], exhibits }: Section): string[][] {
  return [headlineLines(headlines), ...exhibits.map(exhibitLines)];
}

export function terminalText(description: Description): string {
  const { subject, simulated, warnings, leftOut, headlines, sections, method } = description;
  return paragraphs([
    [subject, simulated ? SIMULATED_NOTE : '', ...warnings, leftOut],
    headlineLines(headlines),
    ...sections.filter(({ detail }) => !detail).flatMap(sectionParagraphs),
    method,
    ...sections.filter(({ detail }) => detail).flatMap(sectionParagraphs),
  ]);
}
