import { createReadStream, existsSync, readFileSync, statSync } from 'node:fs';
import { buffer } from 'node:stream/consumers';
import { Command, Option } from 'commander';
import { describeRescue } from '../../analysis/report/describe-rescue.ts';
import { decodeText } from '../../analysis/text.ts';
import { alignedTable, counted } from '../../analysis/wording.ts';
import { validate } from '../../core/api/errors.ts';
import { InputError } from '../../core/errors.ts';
import { studyId } from '../../core/study/file/schema.ts';
import type { SessionLog } from '../../core/trial-log.ts';
import { importIntoFile, type Importer } from '../../lab/imports.ts';
import { looksLikeRescueFile } from '../../lab/participant/rescue.ts';
import { undoUploadInFile, uploadsInFile } from '../../lab/uploads.ts';
import { findFiles, type FoundFile } from '../find-files.ts';
import { addLogOptions, readLogFiles, type LogFlags } from '../log-options.ts';
import { databaseOption, examples, wholeNumber } from '../options.ts';
import { tell, writeOutput } from '../output.ts';

interface Options extends LogFlags {
  db: string;
  study?: string;
  list?: boolean;
  undo?: number;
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
  files: FoundFile[],
  { study, ...flags }: Omit<Options, 'db'>,
): Promise<{ study: string; logs: SessionLog[] }> {
  if (study === undefined)
    throw new InputError(
      'Name the study for these logs with --study. A new name makes a new study.',
    );
  const id = validate(studyId, study, '--study');
  const logs = [];
  for await (const log of readLogFiles(files, { ...flags, withTaskRows: true })) logs.push(log);
  return { study: id, logs };
}

async function store({ addLogs }: Importer, study: string, logs: SessionLog[]): Promise<string> {
  const { added, extended, duplicates, upload, warnings } = await addLogs(study, logs, 'imported');
  for (const warning of warnings) tell(`warning: ${warning}`);
  const undo = upload === null ? '' : `\nThis is upload ${upload}: --undo ${upload} takes it back.`;
  const grown = extended > 0 ? `; ${extended} gained trials or moves` : '';
  return `${counted(added, 'new session')} in the study "${study}"${grown}; ${duplicates} were there already.${undo}`;
}

async function listUploads(db: string, study: string): Promise<void> {
  const rows = (await uploadsInFile(db, study)).map((each) => [
    String(each.upload),
    new Date(each.uploaded_at).toISOString(),
    String(each.added),
    String(each.extended),
    each.participants.join(', '),
  ]);
  if (rows.length === 0) return tell(`The study "${study}" has no upload that can be undone.`);
  const heading = ['upload', 'time', 'sessions added', 'added to', 'first participants'];
  await writeOutput(`${alignedTable([heading, ...rows]).join('\n')}\n`);
}

async function undoUpload(db: string, study: string, upload: number): Promise<void> {
  const { deleted, restored } = await undoUploadInFile(db, { study, upload });
  tell(
    `Upload ${upload} is undone: ${counted(deleted, 'session')} deleted, and ${restored} as before.`,
  );
}

async function run(args: string[], { db, list, undo, ...options }: Options): Promise<void> {
  if (!list && undo === undefined) return addFiles(await findFiles(args, 'logs'), db, options);
  if (args.length > 0 || options.study === undefined)
    throw new InputError('--list and --undo take --study, and no files.');
  await (undo === undefined ? listUploads(db, options.study) : undoUpload(db, options.study, undo));
}

async function addFiles(
  files: FoundFile[],
  db: string,
  options: Omit<Options, 'db'>,
): Promise<void> {
  if (files.length === 0) throw new InputError('Name the files to import.');
  const rescueFiles: string[] = [];
  const logFiles: FoundFile[] = [];
  for (const file of files) {
    if (await isRescueFile(file.path)) rescueFiles.push(file.path);
    else logFiles.push(file);
  }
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
    .argument('[file...]', 'rescue files, or any logs that score reads; patterns and folders too')
    .addOption(databaseOption())
    .option('--study <id>', 'the study that logs go into; a rescue file knows its own')
    .option('--list', "list the study's uploads of logs, with their numbers")
    .addOption(
      new Option('--undo <upload>', 'take an upload of logs back as a whole')
        .argParser(wholeNumber(1, Number.MAX_SAFE_INTEGER))
        .conflicts('list'),
    ),
)
  .addHelpText(
    'after',
    examples(
      'import rescue.json --db lab.db',
      'import logs --study earlier-work',
      'import --undo 2 --study earlier-work',
    ),
  )
  .action(run);
