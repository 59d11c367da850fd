import { createReadStream, existsSync, readFileSync, statSync } from 'node:fs';
import { buffer } from 'node:stream/consumers';
import { Command } from 'commander';
import { describeRescue } from '../../analysis/report/describe-rescue.ts';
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

/** Returns how to merge the file, and to say what that did. */
function checked({ checkRescueFile }: Importer, file: string): () => Promise<string> {
  try {
    const merge = checkRescueFile(readFileSync(file));
    return async () => {
      const { text, isWarning } = describeRescue(await merge());
      return `${isWarning ? 'warning: ' : ''}${file}: ${text}`;
    };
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

async function store({ addLogs }: Importer, study: string, logs: SessionLog[]): Promise<string> {
  const { added, extended, duplicates } = await addLogs(study, logs, 'imported');
  const grown = extended > 0 ? `; ${extended} gained trials or moves` : '';
  return `${counted(added, 'new session')} in the study "${study}"${grown}; ${duplicates} were there already.`;
}

async function run(files: string[], { db, ...options }: Options): Promise<void> {
  const rescueFiles: string[] = [];
  const logFiles: string[] = [];
  for (const file of files) ((await isRescueFile(file)) ? rescueFiles : logFiles).push(file);
  const read = logFiles.length > 0 ? await readWhole(logFiles, options) : null;
  // A rescue file's study must be there already, so it never makes a database.
  await importIntoFile(db, rescueFiles.length > 0 ? 'write' : 'create', async (importer) => {
    // In this order, every file is checked before anything is stored.
    const merges = rescueFiles.map((file) => checked(importer, file));
    if (read) tell(await store(importer, read.study, read.logs));
    for (const merge of merges) tell(await merge());
  });
}

export const command = addLogOptions(
  new Command('import')
    .description(
      "add participants' rescue files, or outside logs, to a database; one bad file stops them all",
    )
    .argument('<file...>', 'rescue files, or any logs that score reads')
    .addOption(databaseOption())
    .option('--study <id>', 'the study that logs go into; a rescue file knows its own'),
)
  .addHelpText(
    'after',
    examples('import rescue.json --db lab.db', 'import logs/*.csv --study earlier-work'),
  )
  .action(run);
