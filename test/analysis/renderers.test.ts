import { parseHTML } from 'linkedom';
import { expect, test } from 'vitest';
import type { Description } from '../../analysis/report/description.ts';
import { htmlDocument } from '../../analysis/report/html.ts';
import { terminalText } from '../../analysis/report/terminal.ts';

const tableOf = (...rows: string[][]) => ({ headings: ['Group', 'Mean'], wordColumns: 1, rows });
const chart = {
  kind: 'interval' as const,
  data: {
    rows: [{ group: 'hints', series: null, mean: 2, low: 1, high: 3 }],
    axes: { measure: 'Moves', groups: 'Group' },
  },
};

const description: Description = {
  subject: '2 participants.',
  simulated: false,
  warnings: ['One is still playing.'],
  leftOut: 'Left out: 1 preview.',
  headlines: [{ label: 'Solved', value: '50%', note: 'of 4 trials' }],
  sections: [
    { title: 'More', detail: true, exhibits: [{ title: 'Fits', table: tableOf(['ann', '1']) }] },
    {
      title: 'By group',
      exhibits: [
        { title: 'Only a chart', chart },
        { title: 'A finding', sentences: ['Hints helped.'], chart },
        {
          title: 'Means',
          note: 'In moves.',
          table: { ...tableOf(['hints', '2.0'], ['control', '10.5']), footnote: 'Two of three.' },
        },
        { title: 'Counts', chart, terminalTable: tableOf(['hints', '7']) },
      ],
    },
  ],
  method: ['Means of means.'],
};

const textsIn = (shown: Description, selector: string) =>
  [...parseHTML(htmlDocument('Pilot', 'Today', shown)).document.querySelectorAll(selector)].map(
    (element) => element.textContent,
  );

test('the terminal prints sentences and tables, and keeps the detail for last', () => {
  expect(terminalText(description)).toBe(`2 participants.
One is still playing.
Left out: 1 preview.

Solved  50%  of 4 trials

A finding
Hints helped.

Means
In moves.
  Group    Mean
  hints    2.0
  control  10.5
Two of three.

Counts
  Group  Mean
  hints  7

Means of means.

Fits
  Group  Mean
  ann    1
`);
});

test('the report draws the charts, and leaves out the detail', () => {
  expect(textsIn(description, 'h2')).toEqual(['By group']);
  expect(textsIn(description, 'figure > svg')).toHaveLength(3);
  expect(textsIn(description, 'td')).toEqual(['hints', '2.0', 'control', '10.5']);
  expect(textsIn(description, 'p')).toEqual([
    'Today',
    'One is still playing.',
    'Left out: 1 preview.',
    'Hints helped.',
    'In moves.',
    'Two of three.',
    'Means of means.',
  ]);
});

test('the report folds a long table into its appendix', () => {
  const table = tableOf(...Array.from({ length: 25 }, (_, row) => [`p${row}`, '1']));
  const sections = [{ title: 'People', exhibits: [{ title: 'Each', table }] }];
  const long = { ...description, sections: [...sections, ...description.sections] };
  expect(textsIn(long, 'h2')).toEqual(['By group', 'Appendix']);
});
