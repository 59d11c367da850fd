import { Command } from 'commander';
import { describeRecovery } from '../../analysis/report/describe-recovery.ts';
import { terminalText } from '../../analysis/report/terminal.ts';
import { recoveryOf, type RecoveryOptions } from '../../analysis/simulation/recovery.ts';
import { DEFAULT_HOST, DEFAULT_PORT } from '../../core/api/address.ts';
import { readStudyFile } from '../../lab/study-files.ts';
import { examples, outOption, probability, seed, wholeNumber } from '../options.ts';
import { writeOutput } from '../output.ts';
import { withProgress } from '../progress.ts';
import { studyOverview } from '../study-overview.ts';

interface Options extends RecoveryOptions {
  url: string;
  recovery?: boolean;
  out?: string;
}

async function run(file: string, { url, recovery, out, ...simulation }: Options): Promise<void> {
  const { study } = readStudyFile(file);
  const parts = [studyOverview(study, url.replace(/\/+$/, ''))];
  if (recovery) {
    const found = withProgress((onProgress) => recoveryOf(study, { ...simulation, onProgress }));
    parts.push(terminalText(describeRecovery(found)));
  }
  await writeOutput(parts.join('\n'), out);
}

export const command = new Command('check')
  .description("find a study file's mistakes, and list its problems, its duration and its link")
  .argument('<study>', 'the study file')
  .option(
    '--url <address>',
    'the address at which participants will reach the server',
    `http://${DEFAULT_HOST}:${DEFAULT_PORT}`,
  )
  .option('--recovery', 'simulate each strategy on these problems, and see which can be told apart')
  .option(
    '--participants <n>',
    'with --recovery: players for each strategy (default: 100)',
    wholeNumber(1, 100_000),
  )
  .option('--lapse <p>', 'with --recovery: the chance of a random move (default: 0.1)', probability)
  .option('--seed <s>', 'with --recovery: the seed (default: 1)', seed)
  .addOption(outOption())
  .addHelpText(
    'after',
    examples('check study.yaml --url https://lab.example.org', 'check study.yaml --recovery'),
  )
  .action(run);
