// A summary on one screen of a terminal: the answer, and the table that it is about.
import { MEASURES } from '../measures/measures.ts';
import type { Summary } from '../measures/summarise.ts';
import { alignedTable, decimal, listed } from '../wording.ts';
import { conflictFinding } from './describe-conflict.ts';
import { byWhat, meansTable, pooledBy } from './describe-groups.ts';
import { retestFindings } from './describe-retest.ts';
import { scaleFindings } from './describe-scales.ts';
import { breakdownFor, describeSummary, headlinesOf, openingOf } from './describe-summary.ts';
import type { Description, Exhibit, TextTable } from './description.ts';
import { leadingFirst, leadingMeasure } from './outcomes.ts';
import { TABLE_INDENT, terminalText } from './terminal.ts';

const MAX_ROWS = 12;
const MORE = '--full adds every contrast and table. --paper drafts Methods and Results.';

interface Screen {
  columns?: number;
  rows?: number;
}

/** Without the count of trials, and without the last measures if they do not fit. */
function narrowed(table: TextTable, columns: number): TextTable {
  const trialsAt = table.wordColumns + 1;
  let lines = [table.headings, ...table.rows].map((cells) => cells.toSpliced(trialsAt, 1));
  const isTooWide = (): boolean =>
    alignedTable(lines).some(({ length }) => TABLE_INDENT.length + length > columns);
  for (let kept = table.headings.length - 2; kept > trialsAt && isTooWide(); kept--) {
    lines = lines.map((cells) => cells.slice(0, kept));
  }
  const [headings = [], ...rows] = lines;
  return { ...table, headings, rows };
}

/** None if there is nothing to compare, or too much. */
function meansOf(summary: Summary, columns: number): Exhibit[] {
  const [factor] = summary.factors;
  const choices = factor
    ? [breakdownFor(summary, factor.name), pooledBy(summary, factor.name)]
    : [];
  const breakdown = choices.find(({ rows }) => rows.length <= MAX_ROWS);
  if (!breakdown) return [];
  const title = `Means ${byWhat(breakdown)}, with 95% intervals`;
  const { table } = meansTable(title, breakdown, leadingFirst(summary));
  return [{ title, table: table && narrowed(table, columns) }];
}

function reliabilityFindings(summary: Summary): string[] {
  const values = leadingFirst(summary).flatMap((name) => {
    const value = summary.reliability.find(({ measure }) => measure === name)?.reliability ?? null;
    return value === null ? [] : `${MEASURES[name].label.toLowerCase()} ${decimal(value)}`;
  });
  return values.length > 0 ? [`Split-half reliability: ${listed(values)}.`] : [];
}

/** What would push the answer off the top of the screen is left out, the least important first. */
export function describeSummaryBriefly(
  summary: Summary,
  { columns = Infinity, rows = Infinity }: Screen = {},
): Description {
  if (summary.overall.trials === 0) return describeSummary(summary);
  const exhibits = meansOf(summary, columns);
  const remarks = [
    ...retestFindings(summary, leadingMeasure(summary)),
    ...scaleFindings(summary),
    conflictFinding(summary),
    ...reliabilityFindings(summary),
  ];
  const brief = {
    ...openingOf(summary),
    headlines: exhibits.length > 0 ? [] : headlinesOf(summary),
    sections: [{ title: 'Results', exhibits }],
    method: [...remarks, MORE],
  };
  const fits = (): boolean => terminalText(brief, columns).split('\n').length <= rows;
  while (!fits() && remarks.pop()) brief.method = [...remarks, MORE];
  if (!fits() && brief.findings) brief.sections = [];
  return brief;
}
