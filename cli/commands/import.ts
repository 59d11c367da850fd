import { createReadStream, existsSync, readFileSync, statSync } from 'node:fs';
import { buffer } from 'node:stream/consumers';
import { Command } from 'commander';
import { decodeText } from '../../analysis/text.ts';
import { counted } from '../../analysis/wording.ts';
import { validate } from '../../core/api/errors.ts';
import { InputError } from '../../core/errors.ts';
import { studyId } from '../../core/study/file/schema.ts';
import type { SessionLog } from '../../core/trial-log.ts';
import { importIntoFile, type Importer } from '../../lab/imports.ts';
import { looksLikeRescueFile } from '../../lab/participant/rescue.ts';
import { addLogOptions, readLogFiles, type LogFlags } from '../log-options.ts';
import { databaseOption, examples } from '../options.ts';
import { tell } from '../output.ts';

interface Options extends LogFlags {
  db: string;
  study?: string;
}

async function isRescueFile(file: string): Promise<boolean> {
  if (!existsSync(file) || !statSync(file).isFile()) return false;
  return looksLikeRescueFile(decodeText(await buffer(createReadStream(file, { end: 4095 }))));
}

function merge({ addRescueFile }: Importer, file: string): string {
  try {
    const { session, total, added, conflicts } = addRescueFile(decodeText(readFileSync(file)));
    if (conflicts.length === 0)
      return `${file}: ${counted(added.length, 'new event')} for the session ${session}; ${total - added.length} were there already.`;
    return `warning: ${file} differs from the log of the session ${session} from event ${conflicts[0]} on. The log stands; these events are kept in the events table, marked set_aside.`;
  } catch (error) {
    throw error instanceof InputError ? new InputError(`${file}: ${error.message}`) : error;
  }
}

async function readWhole(
  files: string[],
  { study, ...flags }: Omit<Options, 'db'>,
): Promise<{ study: string; logs: SessionLog[] }> {
  if (study === undefined)
    throw new InputError(
      'Name the study for these logs with --study. A new name makes a new study.',
    );
  const id = validate(studyId, study, '--study');
  const logs = [];
  for await (const log of readLogFiles(files, flags)) logs.push(log);
  return { study: id, logs };
}

function store({ addLogs }: Importer, study: string, logs: SessionLog[]): string {
  const { added, extended, duplicates } = addLogs(study, logs, 'imported');
  const grown = extended > 0 ? `; ${extended} gained trials or moves` : '';
  return `${counted(added, 'new session')} in the study "${study}"${grown}; ${duplicates} were there already.`;
}

async function run(files: string[], { db, ...options }: Options): Promise<void> {
  const rescueFiles: string[] = [];
  const logFiles: string[] = [];
  for (const file of files) ((await isRescueFile(file)) ? rescueFiles : logFiles).push(file);
  // Read before the database is locked, so that a running server is held up only briefly.
  const read = logFiles.length > 0 ? [await readWhole(logFiles, options)] : [];
  // A rescue file's session must be there already, so it never makes a database.
  const mode = rescueFiles.length > 0 ? 'write' : 'create';
  const messages = await importIntoFile(db, mode, (importer) => [
    ...rescueFiles.map((file) => merge(importer, file)),
    ...read.map(({ study, logs }) => store(importer, study, logs)),
  ]);
  messages.forEach(tell);
}

export const command = addLogOptions(
  new Command('import')
    .description("add participants' rescue files, or outside logs, to a database: all or nothing")
    .argument('<file...>', 'rescue files, or any logs that score reads')
    .addOption(databaseOption())
    .option('--study <id>', 'the study that logs go into; a rescue file knows its own'),
)
  .addHelpText(
    'after',
    examples('import rescue.json --db lab.db', 'import logs/*.csv --study earlier-work'),
  )
  .action(run);
