// Where the analysing commands get their sessions: from log files, or from a study in a database.
import type { Command } from 'commander';
import { InputError } from '../core/errors.ts';
import { analysisPlanOf, type AnalysisPlan } from '../core/study/analysis-plan.ts';
import type { SessionKind, SessionLog } from '../core/trial-log.ts';
import { readStoredLogs } from '../lab/stored-logs.ts';
import { findFiles } from './find-files.ts';
import { addLogOptions, readLogFiles, type LogFlags } from './log-options.ts';
import { DEFAULT_DATABASE } from './options.ts';
import { tell } from './output.ts';
import { announceStudy, kindOption, studyOption } from './stored-logs.ts';

export interface InputFlags extends LogFlags {
  db?: string;
  study?: string;
  kind?: SessionKind;
  design?: string;
}

export function addAnalysisInput(command: Command): Command {
  return addLogOptions(command)
    .argument('[file...]', 'CSV, xlsx or JSON logs, patterns, folders, or - for standard input')
    .option('--db <file>', `read a database, not logs (with --study alone: ${DEFAULT_DATABASE})`)
    .addOption(studyOption())
    .addOption(kindOption())
    .option(
      '--design <file>',
      'a study file, for its exclusion rules, primary outcome and order of conditions',
    );
}

async function readInput(
  files: readonly string[],
  flags: InputFlags,
): Promise<Iterable<SessionLog>> {
  const { db, study, kind } = flags;
  const fromDatabase = (db ?? study ?? kind) !== undefined;
  if (fromDatabase && files.length > 0)
    throw new InputError('Name log files, or use --db, --study and --kind, but not both.');
  if (fromDatabase) {
    const file = db ?? DEFAULT_DATABASE;
    return readStoredLogs(file, announceStudy(file, study, kind), kind);
  }
  if (files.length === 0) throw new InputError('Name log files, or a database with --db.');

  const logs: SessionLog[] = [];
  for await (const log of readLogFiles(await findFiles(files, 'logs'), flags)) logs.push(log);
  return logs;
}

function* withPlan(logs: Iterable<SessionLog>, analysis_plan: AnalysisPlan): Generator<SessionLog> {
  for (const log of logs) yield { ...log, analysis_plan };
}

export async function readSessionLogs(
  files: readonly string[],
  flags: InputFlags,
): Promise<Iterable<SessionLog>> {
  if (flags.design === undefined) return readInput(files, flags);
  // Reading a study file needs a parser that takes a while to load.
  const { readDesign } = await import('../lab/study-files.ts');
  const plan = analysisPlanOf(readDesign(flags.design, tell));
  return withPlan(await readInput(files, flags), plan);
}
