// Every test of a factor in tables, with the statistics that a paper reports.
import type {
  Comparisons,
  Contrast,
  Difference,
  Interaction,
  OmnibusTest,
} from '../measures/contrasts.ts';
import type { ShownMeasure } from '../measures/measures.ts';
import { count, decimal, words } from '../wording.ts';
import {
  ALL_BLOCKS,
  blocksFirst,
  levelsOf,
  pairName,
  pValue,
  shownNumbers,
  written,
  type Compared,
} from './describe-contrasts.ts';
import type { Exhibit } from './description.ts';

const NOT_COMPUTED = { too_few_people: 'too few people', no_variance: 'no variance' };

function differenceCells(one: Difference, shown: ShownMeasure): string[] {
  if (one.not_computed) return [count(one.n), NOT_COMPUTED[one.not_computed], '', '', '', ''];
  const [size, low, high] = written(shownNumbers(one, shown.unit), shown);
  return [
    count(one.n),
    `${shown.log ? '×' : ''}${size} [${low}, ${high}]`,
    decimal(one.effect_size),
    `${decimal(one.t)} (${decimal(one.df, 1)})`,
    pValue(one.p),
    pValue(one.p_adjusted),
  ];
}

function differenceTable<One extends Contrast | Interaction>(
  title: string,
  rows: readonly One[],
  measures: readonly Compared[],
  nameOf: (one: One, shown: Compared) => string,
): Exhibit {
  const numbers = ['n', 'Difference [95% CI]', "Hedges' g", 't (df)', 'p', 'Adjusted p'];
  const isBetween = rows.every((one) => 'paired' in one && !one.paired);
  const within = isBetween ? '' : " Within people, g is in SDs of each person's own difference.";
  return {
    title,
    note: `Rates differ by percentage points, and times by a ratio (×).${within}`,
    wide: true,
    table: {
      headings: ['Measure', 'Block', 'Contrast', ...numbers],
      wordColumns: 3,
      rows: measures.flatMap((shown) =>
        blocksFirst(rows.filter(({ measure }) => measure === shown.measure)).map((one) => [
          shown.label,
          one.block ?? ALL_BLOCKS,
          nameOf(one, shown),
          ...differenceCells(one, shown),
        ]),
      ),
    },
  };
}

const METHODS = { welch: 'Welch', hotelling: 'Hotelling', 'welch-james': 'Welch-James' };

function omnibusTable(tests: readonly OmnibusTest[], measures: readonly Compared[]): Exhibit {
  const rows = measures.flatMap(({ measure, label }) =>
    blocksFirst(tests.filter((test) => test.measure === measure)).map((test) => [
      label,
      test.block ?? ALL_BLOCKS,
      words([test.factor, test.across].filter(Boolean).join(' × ')),
      METHODS[test.method],
      count(test.n),
      test.not_computed
        ? NOT_COMPUTED[test.not_computed]
        : `${decimal(test.f)} (${test.df1}, ${decimal(test.df2, 1)})`,
      pValue(test.p),
    ]),
  );
  return {
    title: 'Omnibus tests and interactions',
    note: 'Whether any levels differ, or two factors interact. These are not adjusted.',
    wide: true,
    table: {
      headings: ['Measure', 'Block', 'Effect', 'Test', 'n', 'F (df)', 'p'],
      wordColumns: 4,
      rows,
    },
  };
}

/** A factor's contrasts, its omnibus tests, and its interactions with the factors after it. */
export function testTables(
  { contrasts, omnibus_tests, interactions }: Comparisons,
  measures: readonly Compared[],
  factor: string,
): Exhibit[] {
  const isOurs = (one: { factor: string }): boolean => one.factor === factor;
  const change = (one: Interaction, shown: Compared): string =>
    `${pairName(one, shown)}, from ${one.across_against} to ${one.across_level}`;
  // With two levels, an omnibus test only repeats the contrast.
  const omnibus = omnibus_tests.filter((test) => isOurs(test) && test.df1 !== 1);
  return [
    differenceTable(
      `Differences between ${levelsOf(factor)}`,
      contrasts.filter(isOurs),
      measures,
      pairName,
    ),
    omnibusTable(omnibus.some(({ p }) => p !== null) ? omnibus : [], measures),
    differenceTable('Differences of differences', interactions.filter(isOurs), measures, change),
  ].filter(({ table }) => table?.rows.length);
}
