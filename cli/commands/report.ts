import { basename } from 'node:path';
import { Command } from 'commander';
import { personReportOf } from '../../analysis/report/person-report.ts';
import { reportOf } from '../../analysis/report/report.ts';
import { counted } from '../../analysis/wording.ts';
import { VERSION } from '../../lab/package-files.ts';
import { findStoredParticipant, readStoredTitle } from '../../lab/stored-logs.ts';
import { addAnalysisInput, readSessionLogs, type InputFlags } from '../analysis-input.ts';
import { warnOfMisleadingName } from '../format-option.ts';
import { DEFAULT_DATABASE, examples, outOption } from '../options.ts';
import { withProgress, writeOutput } from '../output.ts';

interface Options extends InputFlags {
  title?: string;
  participant?: string;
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

async function participantOf(files: string[], options: Options): Promise<string | undefined> {
  const { participant: id, db = DEFAULT_DATABASE, study, kind } = options;
  if (id === undefined || files.length > 0) return id;
  return (await findStoredParticipant(db, id, study, kind)) ?? id;
}

async function run(files: string[], options: Options): Promise<void> {
  const logs = [...(await readSessionLogs(files, options))];
  const title = options.title ?? (await titleOf(files, options));
  const participant = await participantOf(files, options);
  const html = withProgress((onProgress) => {
    const heading = { title, version: VERSION, onProgress };
    return participant === undefined
      ? reportOf(logs, heading)
      : personReportOf(logs, participant, heading);
  });
  warnOfMisleadingName(options.out, 'HTML');
  await writeOutput(html, options.out);
}

export const command = addAnalysisInput(new Command('report'))
  .description("write one HTML file with a study's or a log's tables and figures")
  .option('--title <text>', "the heading (default: the study's title, or the file's name)")
  .option(
    '--participant <id>',
    "one printed page on this person, by their code or the recruiter's ID",
  )
  .addOption(outOption())
  .addHelpText(
    'after',
    examples(
      'report --db lab.db --study pilot --out pilot.html',
      'report moves.csv --out report.html',
      'report --db lab.db --participant P017 --out P017.html',
    ),
  )
  .action(run);
