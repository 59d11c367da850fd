import { Command } from 'commander';
import { summarise } from '../../analysis/measures/summarise.ts';
import { describeSummary, describeSummaryBriefly } from '../../analysis/report/describe-summary.ts';
import { terminalText } from '../../analysis/report/terminal.ts';
import { scoreEach } from '../../analysis/scoring/score.ts';
import { addAnalysisInput, readSessionLogs, type InputFlags } from '../analysis-input.ts';
import { wantsJson } from '../format-option.ts';
import { examples, outOption, seed } from '../options.ts';
import { withProgress, writeOutput } from '../output.ts';

interface Options extends InputFlags {
  seed: number;
  full?: boolean;
  json?: boolean;
  out?: string;
}

async function run(files: string[], options: Options): Promise<void> {
  const { out } = options;
  const sessions = scoreEach(await readSessionLogs(files, options));
  const summary = withProgress((onProgress) =>
    summarise(sessions, { seed: options.seed, onProgress }),
  );
  const describe = options.full ? describeSummary : describeSummaryBriefly;
  await writeOutput(
    wantsJson(options)
      ? `${JSON.stringify(summary, null, 2)}\n`
      : terminalText(describe(summary), out ? undefined : process.stdout.columns),
    out,
  );
}

export const command = addAnalysisInput(new Command('summary'))
  .description('compare conditions and blocks, with intervals, effect sizes and reliability')
  .option('--seed <n>', 'the seed of the resampling', seed, 1)
  .option('--full', 'every contrast and table, who was counted, and the method')
  .option('--json', 'write every result as JSON')
  .addOption(outOption())
  .addHelpText('after', examples('summary moves.csv', 'summary --db lab.db --study pilot --json'))
  .action(run);
