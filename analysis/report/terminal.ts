// A description as plain text. Charts are left out: their numbers are in the tables.
import { alignedTable, paragraphs, wrapped } from '../wording.ts';
import {
  SIMULATED_NOTE,
  type Description,
  type Exhibit,
  type Findings,
  type Headline,
  type Section,
} from './description.ts';

export const TABLE_INDENT = '  ';

function headlineLines(headlines: readonly Headline[]): string[] {
  return alignedTable(headlines.map(({ label, value, note = '' }) => [label, value, note]));
}

function findingLines({ title, sentences, note = '' }: Findings, width: number): string[] {
  const bullets = sentences.flatMap((sentence) =>
    wrapped(sentence, width - 2).map((line, index) => (index === 0 ? '- ' : '  ') + line),
  );
  return [title, ...bullets, ...wrapped(note, width)];
}

function exhibitLines(exhibit: Exhibit): string[] {
  const { title, note = '', sentences = [], paragraph = '', chart } = exhibit;
  const table = exhibit.terminalTable ?? exhibit.table;
  if (chart && !table && sentences.length === 0) return [];
  const rows = table ? alignedTable([table.headings, ...table.rows]) : [];
  return [
    title,
    note,
    ...sentences,
    paragraph,
    ...rows.map((row) => TABLE_INDENT + row),
    table?.footnote ?? '',
  ];
}

function sectionParagraphs({ headlines = [], exhibits }: Section): string[][] {
  return [headlineLines(headlines), ...exhibits.map(exhibitLines)];
}

/** With a `width`, the opening, the findings and the method are wrapped to it. */
export function terminalText(description: Description, width = Infinity): string {
  const { subject, simulated, warnings, leftOut, findings, headlines, sections, method } =
    description;
  const lines = (texts: string[]): string[] => texts.flatMap((text) => wrapped(text, width));
  return paragraphs([
    lines([subject, simulated ? SIMULATED_NOTE : '', ...warnings, leftOut]),
    findings ? findingLines(findings, width) : [],
    headlineLines(headlines),
    ...sections.filter(({ detail }) => !detail).flatMap(sectionParagraphs),
    lines(method),
    ...sections.filter(({ detail }) => detail).flatMap(sectionParagraphs),
  ]);
}
