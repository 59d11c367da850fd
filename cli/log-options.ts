// The flags and the file handling of every command that reads logs.
import { createReadStream } from 'node:fs';
import { access, constants, stat } from 'node:fs/promises';
import { resolve } from 'node:path';
import { Option, type Command } from 'commander';
import {
  CLOCKS,
  DECIMAL_MARKS,
  DISK_ORDERS,
  NOTATIONS,
  parseColumnPairs,
  parseEncoding,
  parsePegLabels,
  ROW_ORDERS,
} from '../analysis/logs/options.ts';
import {
  readLogs,
  type LogOptions,
  type LogSource,
  type ReadLogsOptions,
} from '../analysis/logs/read-logs.ts';
import { InputError, messageOf } from '../core/errors.ts';
import { MAX_PEGS, MIN_PEGS } from '../core/puzzle/problem.ts';
import type { SessionLog } from '../core/trial-log.ts';
import type { FoundFile } from './find-files.ts';
import { wholeNumber } from './options.ts';
import { refuseToReplaceInput, tell } from './output.ts';
import { spool, type Spool } from './spool.ts';

export type LogFlags = LogOptions;

const STANDARD_INPUT = '-';

function columnPairs(text: string, earlier: LogOptions['columns']): LogOptions['columns'] {
  return { ...earlier, ...parseColumnPairs(text) };
}

export function addLogOptions(command: Command): Command {
  const options = [
    new Option('--columns <ours=theirs,...>', "the file's names for columns").argParser(
      columnPairs,
    ),
    new Option('--labels <names>', "the file's names for the pegs, in order").argParser(
      parsePegLabels,
    ),
    new Option(
      '--notation <name>',
      "whether a state gives each disk's peg, or each peg's disks",
    ).choices(NOTATIONS),
    new Option('--disk-order <order>', 'which disk a state begins with').choices(DISK_ORDERS),
    new Option('--start <state>', 'the start of every trial, if no column has it'),
    new Option('--goal <state>', 'the goal of every trial, if no column has it'),
    new Option('--goal-row <step>', "the step of the row that shows a trial's goal"),
    new Option('--pegs <k>', 'the number of pegs, if no column has it').argParser(
      wholeNumber(MIN_PEGS, MAX_PEGS),
    ),
    new Option('--order <by>', "what puts a trial's rows in order").choices(ROW_ORDERS),
    new Option('--clock <span>', 'whether times start again with each trial').choices(CLOCKS),
    new Option('--decimal <mark>', 'the decimal mark of the times').choices(DECIMAL_MARKS),
    new Option('--encoding <name>', 'if not UTF-8, UTF-16 or Windows-1252').argParser(
      parseEncoding,
    ),
    new Option('--session-per-file', 'take each file as a session of its own, as in a retest'),
    new Option(
      '--skip-bad-trials',
      'leave out the trials that have impossible rows, and name them',
    ),
  ];
  for (const option of options) command.addOption(option.helpGroup('Reading other logs:'));
  return command;
}

async function isRegularFile(file: string): Promise<boolean> {
  try {
    await access(file, constants.R_OK);
  } catch (error) {
    const missing = error instanceof Error && 'code' in error && error.code === 'ENOENT';
    throw new InputError(
      `Cannot read ${file}: ${missing ? 'there is no such file.' : messageOf(error)}`,
    );
  }
  return (await stat(file)).isFile();
}

/** The sessions in the files, or in standard input for `-`. Warnings go to standard error. */
export async function* readLogFiles(
  files: readonly FoundFile[],
  flags: LogFlags & Pick<ReadLogsOptions, 'onFactors' | 'withTaskRows'> & { out?: string },
): AsyncGenerator<SessionLog> {
  await refuseToReplaceInput(
    files.map(({ path }) => path),
    flags.out,
  );
  const spools: Spool[] = [];
  const warn = (message: string): void => tell(`warning: ${message}`);

  async function sourceOf({ path: file, isFromFolder }: FoundFile): Promise<LogSource> {
    const piped = file === STANDARD_INPUT;
    if (!piped && (await isRegularFile(file)))
      return { name: file, bytes: () => createReadStream(file), mayBeOther: isFromFolder };
    // A pipe can be read only once.
    const copy = await spool(piped ? process.stdin : createReadStream(file));
    spools.push(copy);
    return { name: piped ? 'standard input' : file, bytes: copy.read };
  }

  try {
    const sources = new Map<string, LogSource>();
    for (const file of files) {
      const path = resolve(file.path);
      if (sources.has(path)) warn(`${file.path} is named twice, and read once.`);
      else sources.set(path, await sourceOf(file));
    }
    yield* readLogs(sources.values(), { ...flags, onWarning: warn });
  } finally {
    await Promise.all(spools.map((copy) => copy.close()));
  }
}
