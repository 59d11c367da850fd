import { Command, Option } from 'commander';
import {
  TABLE_FORMAT_NAMES,
  TABLE_FORMATS,
  type TableFormat,
} from '../../analysis/formats/formats.ts';
import { scoreSession } from '../../analysis/scoring/score.ts';
import type { Row } from '../../analysis/tables/columns.ts';
import { SCORED_TABLES, type ScoredTableName } from '../../analysis/tables/tables.ts';
import { chooseFormat, formatOption } from '../format-option.ts';
import { addLogOptions, readLogFiles, type LogFlags } from '../log-options.ts';
import { examples, outOption } from '../options.ts';
import { tell, writeOutput, type Chunks } from '../output.ts';
import { scoreTally } from '../score-tally.ts';
import { spool } from '../spool.ts';

interface Options extends LogFlags {
  table: ScoredTableName;
  format?: TableFormat;
  out?: string;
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

  async function* rows(): AsyncGenerator<Row[]> {
    for await (const log of readLogFiles(files, options)) {
      const session = scoreSession(log);
      tally.add(session);
      yield rowsOf(session);
    }
  }

  const chunks = write({ name: options.table, columns, rows: rows() });
  await (out === undefined ? printWhole(chunks) : writeOutput(chunks, out));
  tell(tally.text());
}

export const command = addLogOptions(
  new Command('score')
    .description('score every move in logs from Hanoi Lab, PEBL, jsPsych or any other task')
    .argument('<file...>', 'CSV, xlsx or JSON logs, or - for standard input')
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
      'score pebl/*.csv --table participants --out scores.xlsx',
      'score lab.xlsx --columns participant=subject,time_s=t --labels 0,1,2 --disk-order smallest-first',
    ),
  )
  .action(run);
