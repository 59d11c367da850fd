import { Command, Option } from 'commander';
import {
  TABLE_FORMAT_NAMES,
  TABLE_FORMATS,
  type TableFormat,
} from '../../analysis/formats/formats.ts';
import { scoreSession, type ScoredSession } from '../../analysis/scoring/score.ts';
import type { Row } from '../../analysis/tables/columns.ts';
import { factorColumns } from '../../analysis/tables/factors.ts';
import { SCORED_TABLES, type ScoredTableName } from '../../analysis/tables/tables.ts';
import { counted } from '../../analysis/wording.ts';
import { findFiles } from '../find-files.ts';
import { chooseFormat, formatOption } from '../format-option.ts';
import { addLogOptions, readLogFiles, type LogFlags } from '../log-options.ts';
import { examples, outOption } from '../options.ts';
import { tell, writeOutput, type Chunks } from '../output.ts';
import { spool } from '../spool.ts';

interface Options extends LogFlags {
  table: ScoredTableName;
  format?: TableFormat;
  out?: string;
}

const SUMMED = [
  'solved',
  'optimal',
  'moves',
  'closer_moves',
  'sideways_moves',
  'away_moves',
  'counterintuitive_moves',
  'violations',
  'conflict_moves',
  'conflict_errors',
  'practice',
  'excluded',
] as const;

type Counted = (typeof SUMMED)[number] | 'trials';

const figure = (count: number): string => count.toLocaleString('en');

function tallyText(sum: (name: Counted) => number): string {
  const shown = (name: Counted): string => figure(sum(name));
  const otherErrors = sum('sideways_moves') + sum('away_moves') - sum('conflict_errors');
  const otherMoves = sum('moves') - sum('conflict_moves');
  const lines = [
    `${counted(sum('trials'), 'trial')}: ${shown('solved')} solved, ${shown('optimal')} optimally.`,
    `${counted(sum('moves'), 'move')}: ${shown('closer_moves')} closer, ${shown('sideways_moves')} sideways, ${shown('away_moves')} away; ${shown('counterintuitive_moves')} counterintuitive.`,
    `Errors on ${shown('conflict_errors')} of ${counted(sum('conflict_moves'), 'conflict move')} and on ${figure(otherErrors)} of ${counted(otherMoves, 'other')}.`,
  ];
  if (sum('violations') > 0) lines.push(`${counted(sum('violations'), 'illegal move')} besides.`);
  if (sum('practice') + sum('excluded') > 0) {
    lines.push(
      `The trials include ${shown('practice')} of practice and ${shown('excluded')} excluded.`,
    );
  }
  return lines.join('\n');
}

/** Running totals of everything scored, to check against what the researcher expects. */
function scoreTally(): { add: (session: ScoredSession) => void; text: () => string } {
  const sums = new Map<Counted, number>();
  const sum = (name: Counted): number => sums.get(name) ?? 0;
  return {
    add({ trials }) {
      sums.set('trials', sum('trials') + trials.length);
      for (const { row } of trials) {
        for (const name of SUMMED) sums.set(name, sum(name) + Number(row[name]));
      }
    },
    text: () => tallyText(sum),
  };
}

/** Prints nothing until the last row is scored: half a table would look like a whole one. */
async function printWhole(chunks: Chunks): Promise<void> {
  const whole = await spool(chunks);
  await writeOutput(whole.read()).finally(whole.close);
}

async function run(files: string[], options: Options): Promise<void> {
  const { out } = options;
  const { columns, rowsOf } = SCORED_TABLES[options.table];
  const { write } = TABLE_FORMATS[chooseFormat(TABLE_FORMAT_NAMES, options)];
  const tally = scoreTally();

  // The header needs the files' factors, which are known once the first session has been read.
  let factors: string[] = [];
  const logs = readLogFiles(await findFiles(files, 'logs'), {
    ...options,
    onFactors: (names) => (factors = names),
  });
  const first = await logs.next();

  async function* rows(): AsyncGenerator<Row[]> {
    for (let next = first; !next.done; next = await logs.next()) {
      const session = scoreSession(next.value);
      tally.add(session);
      yield rowsOf(session);
    }
  }

  const chunks = write({
    name: options.table,
    columns: { ...columns, ...factorColumns(factors) },
    rows: rows(),
  });
  const written = out === undefined ? printWhole(chunks) : writeOutput(chunks, out);
  await written.finally(() => logs.return(undefined));
  tell(tally.text());
}

export const command = addLogOptions(
  new Command('score')
    .description('score every move in logs from Hanoi Lab, PEBL, jsPsych or any other task')
    .argument('<file...>', 'CSV, xlsx or JSON logs, patterns, folders, or - for standard input')
    .addOption(
      new Option('--table <name>', 'what a row is')
        .choices(Object.keys(SCORED_TABLES))
        .default('trials'),
    )
    .addOption(formatOption(TABLE_FORMAT_NAMES))
    .addOption(outOption()),
)
  .addHelpText(
    'after',
    examples(
      'score moves.csv',
      'score pebl/data --table participants --out scores.xlsx',
      'score lab.xlsx --columns participant=subject,time_s=t --labels 0,1,2 --disk-order smallest-first',
    ),
  )
  .action(run);
