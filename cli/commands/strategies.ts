import { Command } from 'commander';
import { analyseStrategies, DEFAULT_WINDOW } from '../../analysis/strategies/analyse.ts';
import { describeStrategies } from '../../analysis/report/describe-strategies.ts';
import { terminalText } from '../../analysis/report/terminal.ts';
import { scoreEach } from '../../analysis/scoring/score.ts';
import { addAnalysisInput, readSessionLogs, type InputFlags } from '../analysis-input.ts';
import { wantsJson } from '../format-option.ts';
import { examples, outOption, wholeNumber } from '../options.ts';
import { withProgress, writeOutput } from '../output.ts';

interface Options extends InputFlags {
  window: number;
  json?: boolean;
  out?: string;
}

async function run(files: string[], options: Options): Promise<void> {
  const { window, out } = options;
  const sessions = scoreEach(await readSessionLogs(files, options));
  const analysis = withProgress((onProgress) =>
    analyseStrategies(sessions, { window, onProgress }),
  );
  await writeOutput(
    wantsJson(options)
      ? `${JSON.stringify(analysis, null, 2)}\n`
      : terminalText(describeStrategies(analysis)),
    out,
  );
}

export const command = addAnalysisInput(new Command('strategies'))
  .description('say how each participant solved the puzzle, and when the data cannot tell')
  .option('--window <trials>', 'the size of the moving window', wholeNumber(1), DEFAULT_WINDOW)
  .option('--json', 'write every result as JSON')
  .addOption(outOption())
  .addHelpText(
    'after',
    examples('strategies moves.csv', 'strategies --db lab.db --study pilot --json --out fits.json'),
  )
  .action(run);
