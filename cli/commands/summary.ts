import { Command } from 'commander';
import { summarise } from '../../analysis/measures/summarise.ts';
import { describeSummary } from '../../analysis/report/describe-summary.ts';
import { terminalText } from '../../analysis/report/terminal.ts';
import { scoreEach } from '../../analysis/scoring/score.ts';
import { addAnalysisInput, readSessionLogs, type InputFlags } from '../analysis-input.ts';
import { wantsJson } from '../format-option.ts';
import { examples, outOption, seed } from '../options.ts';
import { withProgress, writeOutput } from '../output.ts';

interface Options extends InputFlags {
  seed: number;
  json?: boolean;
  out?: string;
}

async function run(files: string[], options: Options): Promise<void> {
  const { out } = options;
  const sessions = scoreEach(await readSessionLogs(files, options));
  const summary = withProgress((onProgress) =>
    summarise(sessions, { seed: options.seed, onProgress }),
  );
  await writeOutput(
    wantsJson(options)
      ? `${JSON.stringify(summary, null, 2)}\n`
      : terminalText(describeSummary(summary)),
    out,
  );
}

export const command = addAnalysisInput(new Command('summary'))
  .description(
    'summarise scores by condition, problem and position, with intervals and reliability',
  )
  .option('--seed <n>', 'the seed of the resampling', seed, 1)
  .option('--json', 'write every result as JSON')
  .addOption(outOption())
  .addHelpText('after', examples('summary moves.csv', 'summary --db lab.db --study pilot --json'))
  .action(run);
