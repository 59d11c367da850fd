import { basename } from 'node:path';
import { Command } from 'commander';
import { reportOf } from '../../analysis/report/report.ts';
import { counted } from '../../analysis/wording.ts';
import { VERSION } from '../../lab/package-files.ts';
import { readStoredTitle } from '../../lab/stored-logs.ts';
import { addAnalysisInput, readSessionLogs, type InputFlags } from '../analysis-input.ts';
import { DEFAULT_DATABASE, examples, outOption } from '../options.ts';
import { withProgress, writeOutput } from '../output.ts';

interface Options extends InputFlags {
  title?: string;
  out?: string;
}

async function titleOf([first, ...others]: string[], options: Options): Promise<string> {
  if (first === '-') return 'Tower of Hanoi logs';
  if (first !== undefined) {
    return (
      basename(first) + (others.length > 0 ? ` and ${counted(others.length, 'other log')}` : '')
    );
  }
  return readStoredTitle(options.db ?? DEFAULT_DATABASE, options.study);
}

async function run(files: string[], options: Options): Promise<void> {
  const logs = [...(await readSessionLogs(files, options))];
  const title = options.title ?? (await titleOf(files, options));
  const html = withProgress((onProgress) =>
    reportOf(logs, { title, version: VERSION, onProgress }),
  );
  await writeOutput(html, options.out);
}

export const command = addAnalysisInput(new Command('report'))
  .description("write one HTML file with a study's or a log's tables and figures")
  .option('--title <text>', "the heading (default: the study's title, or the file's name)")
  .addOption(outOption())
  .addHelpText(
    'after',
    examples(
      'report --db lab.db --study pilot --out pilot.html',
      'report moves.csv --out report.html',
    ),
  )
  .action(run);
