import { Command, InvalidArgumentError, Option } from 'commander';
import {
  analysePower,
  DEFAULT_ALPHA,
  DEFAULT_POWER,
  pilotOf,
  type Pilot,
  type PowerQuestion,
} from '../../analysis/measures/sample-size.ts';
import { summarise } from '../../analysis/measures/summarise.ts';
import { describePower } from '../../analysis/report/describe-power.ts';
import { leadingMeasure } from '../../analysis/report/outcomes.ts';
import { terminalText } from '../../analysis/report/terminal.ts';
import { scoreEach } from '../../analysis/scoring/score.ts';
import { InputError } from '../../core/errors.ts';
import { COMPARED_MEASURES } from '../../core/study/analysis-plan.ts';
import { addAnalysisInput, readSessionLogs, type InputFlags } from '../analysis-input.ts';
import { wantsJson, warnOfMisleadingName } from '../format-option.ts';
import { examples, outOption, probability, wholeNumber } from '../options.ts';
import { withProgress, writeOutput } from '../output.ts';

interface Options extends InputFlags, Omit<PowerQuestion, 'pilot'> {
  block?: string;
  json?: boolean;
  out?: string;
}

function decimalNumber(text: string): number {
  if (text.trim() !== '' && Number.isFinite(Number(text))) return Number(text);
  throw new InvalidArgumentError('It must be a number, such as 0.15.');
}

async function readPilot(files: string[], options: Options): Promise<Pilot> {
  const sessions = scoreEach(await readSessionLogs(files, options));
  const summary = withProgress((onProgress) => summarise(sessions, { onProgress }));
  const { measure = leadingMeasure(summary) } = options;
  const { primary_outcome, primary_block = null } = summary.analysis_plan ?? {};
  const block = options.block ?? (measure === primary_outcome ? primary_block : null);
  return pilotOf(summary, measure, block);
}

async function run(files: string[], options: Options): Promise<void> {
  const { sd, db, study, kind, out } = options;
  const hasPilot = files.length > 0 || (db ?? study ?? kind) !== undefined;
  if (hasPilot === (sd !== undefined))
    throw new InputError("Name a pilot's log files or --db, or else state an SD with --sd.");
  const pilot = hasPilot ? await readPilot(files, options) : undefined;
  const analysis = analysePower({ ...options, pilot });
  warnOfMisleadingName(out, 'text');
  await writeOutput(
    wantsJson(options)
      ? `${JSON.stringify(analysis, null, 2)}\n`
      : terminalText(describePower(analysis), out ? undefined : process.stdout.columns),
    out,
  );
}

export const command = addAnalysisInput(
  new Command('power')
    .description('how many people a difference needs, or what difference a sample can detect')
    .option(
      '--difference <size>',
      'the smallest that matters: 0.1 is 10 points of a rate, and 1.2 is a time 20% longer',
      decimalNumber,
    )
    .option('--participants <n>', 'the people in each condition', wholeNumber(2))
    .option('--sd <size>', "the SD of people's scores, in place of a pilot", decimalNumber)
    .addOption(
      new Option('--measure <name>', 'default: the one that summary opens with').choices(
        COMPARED_MEASURES,
      ),
    )
    .addOption(new Option('--block <name>', "only this block of the pilot's").conflicts('sd'))
    .option('--power <p>', `the chance of detecting it (default: ${DEFAULT_POWER})`, probability)
    .option('--alpha <p>', `the two-sided level (default: ${DEFAULT_ALPHA})`, probability)
    .option('--paired', 'the same people play both levels, and --sd is of their differences'),
)
  .option('--json', 'write the result as JSON')
  .addOption(outOption())
  .addHelpText(
    'after',
    examples(
      'power pilot.csv --measure solved_rate --block transfer --difference 0.15',
      'power --db lab.db --study pilot --participants 40',
      'power --sd 0.25 --difference 0.1 --power 0.9',
    ),
  )
  .action(run);
