import { readFile } from 'node:fs/promises';
import { Command, Option } from 'commander';
import {
  TABLE_FORMAT_NAMES,
  TABLE_FORMATS,
  type TableFormat,
} from '../../analysis/formats/formats.ts';
import { analyseProfiles, fitStudy, type ProfileOptions } from '../../analysis/profiles/analyse.ts';
import type { ProfileFit } from '../../analysis/profiles/results.ts';
import { parseFit } from '../../analysis/profiles/saved-fit.ts';
import { PROFILE_TABLES, type ProfileTableName } from '../../analysis/profiles/tables.ts';
import { describeProfilesBriefly } from '../../analysis/report/describe-profiles.ts';
import { describeStrategies } from '../../analysis/report/describe-strategies.ts';
import { terminalText } from '../../analysis/report/terminal.ts';
import { scoreEach, type ScoredSession } from '../../analysis/scoring/score.ts';
import { analyseStrategies, DEFAULT_WINDOW } from '../../analysis/strategies/analyse.ts';
import { InputError } from '../../core/errors.ts';
import { addAnalysisInput, readSessionLogs, type InputFlags } from '../analysis-input.ts';
import { chooseFormat, formatOption, namesTableFile, wantsJson } from '../format-option.ts';
import { examples, outOption, wholeNumber } from '../options.ts';
import { refuseToReplaceInput, withProgress, writeOutput, type Chunks } from '../output.ts';

interface Options extends InputFlags {
  window?: number;
  full?: boolean;
  json?: boolean;
  table?: ProfileTableName;
  format?: TableFormat;
  fit?: string;
  saveFit?: string;
  out?: string;
}

type Analysis = (
  sessions: Iterable<ScoredSession>,
  options: ProfileOptions,
) => { fit: ProfileFit | null; output: Chunks | string };

/** Only what the output needs is worked out: the six rules take longer than the profiles. */
function analysisFor(flags: Options): Analysis {
  const { table, format, json, full, window, out } = flags;
  if (table ?? format ?? (!json && !full && namesTableFile(out))) {
    const { write } = TABLE_FORMATS[chooseFormat(TABLE_FORMAT_NAMES, flags)];
    return (sessions, options) => {
      const study = fitStudy(sessions, options);
      return { fit: study.fit, output: write(PROFILE_TABLES[table ?? 'profiles'](study, options)) };
    };
  }
  if (full && namesTableFile(out))
    throw new InputError(
      `--full writes text, not a table. Give ${out} another ending, or use --table.`,
    );
  if (wantsJson(flags) || full || window !== undefined) {
    return (sessions, options) => {
      const analysis = analyseStrategies(sessions, { ...options, window });
      const output = wantsJson(flags)
        ? `${JSON.stringify(analysis, null, 2)}\n`
        : terminalText(describeStrategies(analysis));
      return { fit: analysis.profiles.fit, output };
    };
  }
  return (sessions, options) => {
    const analysis = analyseProfiles(sessions, options);
    return { fit: analysis.fit, output: terminalText(describeProfilesBriefly(analysis)) };
  };
}

async function run(files: string[], flags: Options): Promise<void> {
  const { out, saveFit } = flags;
  const analyse = analysisFor(flags);
  await refuseToReplaceInput(files, saveFit);
  await refuseToReplaceInput(flags.fit === undefined ? [] : [flags.fit], out);
  if (saveFit !== undefined && saveFit === out)
    throw new InputError('Give --save-fit and --out different files.');
  const saved =
    flags.fit === undefined ? undefined : parseFit(await readFile(flags.fit, 'utf8'), flags.fit);
  const sessions = scoreEach(await readSessionLogs(files, flags));
  const { fit, output } = withProgress((onProgress) =>
    analyse(sessions, { fit: saved, onProgress }),
  );
  if (saveFit !== undefined) {
    if (!fit)
      throw new InputError('There is no fit to save: nobody has enough moves on three pegs.');
    await writeOutput(`${JSON.stringify(fit)}\n`, saveFit);
  }
  await writeOutput(output, out);
}

export const command = addAnalysisInput(new Command('strategies'))
  .description('say when each participant was planning, how far ahead, and how well')
  .option('--full', 'list each participant, and compare six fixed rules')
  .option(
    '--window <trials>',
    `the size of the rules' moving window (default: ${DEFAULT_WINDOW})`,
    wholeNumber(1),
  )
  .addOption(
    new Option('--table <name>', 'write a row for each participant, or for each move')
      .choices(Object.keys(PROFILE_TABLES))
      .conflicts(['json', 'full']),
  )
  .addOption(formatOption(TABLE_FORMAT_NAMES).conflicts(['json', 'full']))
  .option('--json', 'write every result as JSON')
  .option('--save-fit <file>', "save this sample's fit, to score later people against")
  .addOption(new Option('--fit <file>', 'score against a saved fit').conflicts('saveFit'))
  .addOption(outOption())
  .addHelpText(
    'after',
    examples(
      'strategies moves.csv',
      'strategies moves.csv --table profiles --out profiles.csv --save-fit sample.json',
      'strategies newcomer.csv --fit sample.json',
      'strategies --db lab.db --study pilot --json --out fits.json',
    ),
  )
  .action(run);
